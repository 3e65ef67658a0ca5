package memorymcp.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Times one server with and without semantic search, in alternating rounds, so that both meet the same machine. */
final class SemanticCost implements Benchmark {
    private static final String HANDSHAKE = "Spawn to handshake (ms)";
    private static final String FIRST_RESULT = "Spawn to first search result (ms)";
    private static final String PACED_SAVE = "Save, with pauses between";
    private static final String BULK_SAVE = "Save, back to back";
    private static final String SEARCH = "Search";
    private static final String MEMORY = "Peak memory (MiB)";
    private static final String FILE = "Database (MB)";
    private static final String REINDEX = "`reindex` (ms)";

    private static final Duration PAUSE = Duration.ofMillis(200);

    @Override
    public String name() {
        return "semantic";
    }

    @Override
    public String help() {
        return "FOLDER... [--size=10000] [--rounds=5] [--calls=40]    what MEMORY_SEMANTIC=1 costs in time and space";
    }

    @Override
    public void run(List<String> arguments, List<String> serverCommand, PrintStream out) throws IOException {
        Workload workload = Workload.read(Workload.withoutOptions(arguments));
        int size = Workload.numbers(arguments, "--size=", "10000").get(0);
        int rounds = Workload.numbers(arguments, "--rounds=", "5").get(0);
        int calls = Workload.numbers(arguments, "--calls=", "40").get(0);
        try (Contender off = new Contender(withFlag(0, serverCommand), workload.texts());
                Contender on = new Contender(withFlag(1, serverCommand), workload.texts())) {
            Samples without = prepare(off, size);
            Samples with = prepare(on, size);
            for (int round = 0; round < rounds; round++) {
                List<DataSet.Question> questions = workload.questions(round * 5 * calls, 5 * calls);
                measure(off, calls, questions, without);
                measure(on, calls, questions, with);
            }
            out.println("| Measure | Without the flag | With it |\n|---|--:|--:|");
            for (String name : List.of(HANDSHAKE, FIRST_RESULT, MEMORY, FILE, REINDEX)) {
                row(out, name, without.percentile(name, 50), with.percentile(name, 50));
            }
            for (String name : List.of(PACED_SAVE, BULK_SAVE, SEARCH)) {
                for (int percent : List.of(50, 95)) {
                    row(
                            out,
                            name + ", p" + percent + " (ms)",
                            without.percentile(name, percent),
                            with.percentile(name, percent));
                }
            }
        }
    }

    private static List<String> withFlag(int value, List<String> command) {
        return Stream.concat(Stream.of("env", "MEMORY_SEMANTIC=" + value), command.stream())
                .toList();
    }

    private static Samples prepare(Contender contender, int size) throws IOException {
        Samples samples = new Samples();
        contender.fillTo(size);
        contender.discardVectors();
        samples.time(REINDEX, contender::reindex);
        samples.add(FILE, contender.databaseBytes() / 1e6);
        return samples;
    }

    /** One life of a server. The saves come before it has warmed up, as they do in a conversation. */
    private static void measure(Contender contender, int saves, List<DataSet.Question> questions, Samples samples)
            throws IOException {
        long spawned = System.nanoTime();
        try (McpServer server = contender.start()) {
            samples.add(HANDSHAKE, (System.nanoTime() - spawned) / 1e6);
            contender.awaitWholeSearch(server);
            samples.add(FIRST_RESULT, (System.nanoTime() - spawned) / 1e6);
            for (int i = 0; i < saves; i++) {
                LockSupport.parkNanos(PAUSE.toNanos());
                samples.time(PACED_SAVE, () -> contender.save(server));
            }
            for (int i = 0; i < 2 * saves; i++) {
                samples.time(BULK_SAVE, () -> contender.save(server));
            }
            contender.awaitWholeSearch(server);
            for (DataSet.Question question : questions) {
                samples.time(SEARCH, () -> contender.search(server, question));
            }
            samples.add(MEMORY, server.memoryKib("VmHWM") / 1024.0);
        }
    }

    private static void row(PrintStream out, String measure, double without, double with) {
        out.printf(Locale.ROOT, "| %s | %.1f | %.1f |%n", measure, without, with);
    }
}
