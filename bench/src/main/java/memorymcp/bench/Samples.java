package memorymcp.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The measurements of one server, by name. */
final class Samples {
    interface Step {
        void run() throws IOException;
    }

    private final Map<String, List<Double>> byName = new HashMap<>();

    void add(String name, double value) {
        byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }

    /** In milliseconds. */
    void time(String name, Step step) throws IOException {
        long start = System.nanoTime();
        step.run();
        add(name, (System.nanoTime() - start) / 1e6);
    }

    /** Not a number when nothing was measured. */
    double percentile(String name, int percent) {
        List<Double> sorted =
                byName.getOrDefault(name, List.of()).stream().sorted().toList();
        return sorted.isEmpty() ? Double.NaN : sorted.get(sorted.size() * percent / 100);
    }
}
