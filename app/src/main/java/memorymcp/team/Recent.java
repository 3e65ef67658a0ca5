package memorymcp.team;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A map that forgets its least recently used entry when full, so that strangers cannot fill the memory. */
final class Recent<V> {
    private static final int CAPACITY = 10_000;

    private final Map<String, V> entries = new LinkedHashMap<>(16, 0.75f, true);

    synchronized Optional<V> get(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    synchronized void put(String key, V value) {
        entries.put(key, value);
        if (entries.size() > CAPACITY) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    synchronized void remove(String key) {
        entries.remove(key);
    }
}
