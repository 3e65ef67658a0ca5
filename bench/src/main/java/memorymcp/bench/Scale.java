package memorymcp.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times saves and searches in one project as it fills, and again when other projects have filled around it. */
final class Scale implements Benchmark {
    private static final int PROJECT_SIZE = 10_000;
    private static final List<Integer> STAGES = List.of(1_000, PROJECT_SIZE, 10 * PROJECT_SIZE);
    private static final int SAMPLES = 500;

    @Override
    public String name() {
        return "scale";
    }

    @Override
    public String help() {
        return "FOLDER...    save and search times with 10,000 memories in a project and 90,000 in others";
    }

    @Override
    public void run(List<String> arguments, List<String> serverCommand, PrintStream out) throws IOException {
        Workload workload = Workload.read(arguments);
        List<DataSet.Memory> memories = workload.texts();
        try (Sandbox sandbox = new Sandbox();
                McpServer server = sandbox.start(serverCommand)) {
            out.println(
                    "| Memories | In the project | Save: median, p95 (ms) | Search: median, p95 (ms) | File (MB) |");
            out.println("|--:|--:|--:|--:|--:|");
            int saved = 0;
            for (int stage : STAGES) {
                List<Double> saves = new ArrayList<>();
                for (; saved < stage; saved++) {
                    DataSet.Memory memory = memories.get(saved % memories.size());
                    Map<String, Object> fact = memory.arguments(sandbox.workspace("p" + saved / PROJECT_SIZE));
                    // Texts are reused, and a server may decline to store an exact repeat.
                    fact.put("content", memory.content() + " " + saved);
                    saves.add(milliseconds(server, "remember_fact", fact));
                }
                List<Double> searches = new ArrayList<>();
                for (DataSet.Question question : workload.questions(0, 2 * SAMPLES)) {
                    searches.add(
                            milliseconds(server, "search_memory_light", question.arguments(sandbox.workspace("p0"))));
                }
                out.printf(
                        Locale.ROOT,
                        "| %,d | %,d | %s | %s | %.0f |%n",
                        stage,
                        Math.min(stage, PROJECT_SIZE),
                        spread(saves),
                        spread(searches),
                        Files.size(sandbox.database()) / 1e6);
            }
        }
    }

    private static double milliseconds(McpServer server, String tool, Map<String, ?> arguments) throws IOException {
        long start = System.nanoTime();
        if (server.call(tool, arguments).isEmpty()) {
            throw new BenchException("The server refused a " + tool + " call, so its times would mean nothing.");
        }
        return (System.nanoTime() - start) / 1e6;
    }

    /** Of the last samples only: the earlier ones warm the server up. */
    private static String spread(List<Double> times) {
        List<Double> last = times.subList(times.size() - SAMPLES, times.size()).stream()
                .sorted()
                .toList();
        return String.format(Locale.ROOT, "%.1f, %.1f", last.get(SAMPLES / 2), last.get(SAMPLES * 95 / 100));
    }
}
