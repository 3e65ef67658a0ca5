package memorymcp.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An enum constant that is stored and sent as its name in lower case. */
public interface Named {
    String name();

    default String wire() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Finds one of {@code choices} by name, in any letter case. */
    static <T extends Named> Optional<T> find(List<T> choices, String text) {
        String wanted = text.strip().replace('-', '_');
        for (T choice : choices) {
            if (choice.name().equalsIgnoreCase(wanted)) {
                return Optional.of(choice);
            }
        }
        return Optional.empty();
    }

    static List<String> wires(List<? extends Named> choices) {
        List<String> names = new ArrayList<>();
        for (Named choice : choices) {
            names.add(choice.wire());
        }
        return names;
    }
}
