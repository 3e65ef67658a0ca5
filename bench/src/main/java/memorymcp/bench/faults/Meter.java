package memorymcp.bench.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import memorymcp.bench.Answer;
import memorymcp.bench.BenchException;
import memorymcp.bench.McpServer;

/** Checks that each call is accepted or refused as it should be, and within a cap on the server's processor time. */
final class Meter {
    private static final Duration CAP = Duration.ofSeconds(20);

    interface Call {
        Answer make() throws IOException;
    }

    interface SizedCall {
        Answer make(int size) throws IOException;
    }

    private record Cost(String what, Duration time) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%s, %.1f s", what, time.toMillis() / 1e3);
        }
    }

    private final McpServer server;
    private final List<Cost> costs = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    Meter(McpServer server) {
        this.server = server;
    }

    /** The limit itself must be accepted, and one more refused with a message that states the limit. */
    void limit(String what, int limit, SizedCall call) throws IOException {
        check(what, "", () -> call.make(limit));
        check(what + " past its limit", String.format(Locale.ROOT, "%,d", limit), () -> call.make(limit + 1));
    }

    /** The refusal must mention {@code refusal}; when that is empty, the call must succeed. */
    Answer check(String what, String refusal, Call call) throws IOException {
        Duration before = server.cpuTime();
        Answer answer;
        try {
            answer = call.make();
        } catch (BenchException e) {
            throw new BenchException(what + ": " + e.getMessage());
        }
        Cost cost = new Cost(what, server.cpuTime().minus(before));
        costs.add(cost);
        if (cost.time().compareTo(CAP) > 0) {
            faults.add("Too slow: " + cost + ".");
        }
        if (answer.isRefusal() == refusal.isEmpty() || !answer.text().contains(refusal)) {
            faults.add(String.format("%s got: %.200s", what, answer.text()));
        }
        return answer;
    }

    /** Fails if any check did. */
    String verdict() throws IOException {
        String report = costs.size() + " inputs, peak memory " + server.memoryKib("VmHWM") / 1024 + " MiB. Costliest: "
                + costs.stream()
                        .sorted(Comparator.comparing(Cost::time).reversed())
                        .limit(4)
                        .map(Cost::toString)
                        .collect(joining("; "))
                + ".";
        Trial.require(faults.isEmpty(), String.join(" ", faults) + " " + report);
        return report;
    }
}
