package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import memorymcp.bench.Answer;
import memorymcp.bench.McpServer;

/** One server answers 100,000 mixed calls. Neither its memory nor the write-ahead log may grow with them. */
final class LongRun implements Scenario {
    private static final int CALLS = 100_000;

    /** By then the code is compiled and the caches are full. */
    private static final int WARM = 20_000;

    private static final double MOST_GROWTH = 1.10;
    private static final long LARGEST_LOG = 8 << 20;

    @Override
    public String name() {
        return "endurance";
    }

    @Override
    public String run(Trial trial) throws IOException {
        File log = new SqliteFile(trial.sandbox.database()).log();
        List<String> saved = new ArrayList<>();
        long warmKib = 0;
        long warmLog = 0;
        long largestLog = 0;
        try (McpServer server = trial.start()) {
            for (int calls = 1; calls <= CALLS; calls++) {
                call(trial, server, saved);
                largestLog = Math.max(largestLog, log.length());
                if (calls == WARM) {
                    warmKib = server.memoryKib("VmHWM");
                    warmLog = largestLog;
                }
            }
            long lastKib = server.memoryKib("VmHWM");
            String report = String.format(
                    Locale.ROOT,
                    "After %,d and %,d calls: peak memory %d and %d MiB, largest WAL %.1f and %.1f MiB.",
                    WARM,
                    CALLS,
                    warmKib / 1024,
                    lastKib / 1024,
                    warmLog / 1048576.0,
                    largestLog / 1048576.0);
            require(warmKib > 0, "This system has no /proc to read the server's memory from.");
            require(lastKib <= warmKib * MOST_GROWTH && largestLog <= LARGEST_LOG, report);
            return report;
        }
    }

    private static void call(Trial trial, McpServer server, List<String> saved) throws IOException {
        Random random = trial.random;
        int choice = saved.isEmpty() ? 0 : random.nextInt(20);
        if (choice < 2) {
            saved.add(Ledger.idIn(trial.ledger.save(server, Note.random(random))));
            return;
        }
        String id = saved.get(random.nextInt(saved.size()));
        String words = Note.words(random, 1 + random.nextInt(6));
        Answer answer = switch (choice) {
            case 2 -> trial.ledger.edit(server, id, Note.random(random));
            case 3 ->
                server.ask("upsert_task_summary", Map.of("title", "Task " + random.nextInt(50), "summary", words));
            case 4 -> server.ask("get_project_summary", Map.of());
            case 5 -> server.ask("get_task_summary", Map.of());
            // Each names a folder never seen before, which no cache may keep for ever.
            case 6 ->
                server.ask(
                        "get_task_summary", Map.of("workspace_path", trial.sandbox.root() + "/" + random.nextLong()));
            case 7 -> server.ask("search_memory_light", Map.of("query", words, "limit", 0));
            case 8, 9, 10, 11, 12, 13 ->
                server.ask("search_memory_light", Map.of("query", words, "workspace_path", trial.workspace));
            default -> server.ask("get_memory_detail", Map.of("id", id));
        };
        require(answer.isRefusal() == (choice == 7), "A call got: " + answer.text());
    }
}
