package memorymcp.memory;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one call should tell its caller besides the result. Repeats are dropped and the total is bounded. */
public final class Warnings {
    private static final int MOST = 25;

    private final Set<String> messages = new LinkedHashSet<>();

    public void add(String message) {
        if (messages.size() < MOST) {
            messages.add(message);
        } else if (!messages.contains(message)) {
            messages.add("There were more warnings than are shown.");
        }
    }

    public List<String> list() {
        return List.copyOf(messages);
    }
}
