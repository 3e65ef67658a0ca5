package memorymcp.bench.faults;

import static java.util.stream.Collectors.joining;
import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import memorymcp.bench.Answer;
import memorymcp.bench.BenchException;
import memorymcp.bench.McpServer;
import tools.jackson.databind.JsonNode;

/** Sends the costliest input we know at each stated limit, and one unit past it, to a server with a small heap. */
final class AtTheLimits implements Scenario {
    private static final int HEAP_MIB = 128;
    private static final int MOST_SECONDS = 10;
    private static final int MESSAGE_BYTES = 8 << 20;

    private interface Call {
        Answer make() throws IOException;
    }

    private interface SizedCall {
        Answer make(int size) throws IOException;
    }

    @Override
    public String name() {
        return "limits";
    }

    @Override
    public String run(Trial trial) throws IOException {
        ProcessBuilder capped = trial.program();
        capped.environment().put("MEMORY_JAVA_OPTS", "-Xmx" + HEAP_MIB + "m");
        try (McpServer server = trial.start(capped)) {
            Probe probe = new Probe(trial, server);
            probe.texts();
            probe.counts();
            probe.files();
            probe.messages();
            require(probe.faults.isEmpty(), String.join(" ", probe.faults));
            return String.format(
                    Locale.ROOT,
                    "%d inputs with a %d MiB heap and %d s each. The slowest took %.1f s (%s); peak memory %d MiB.",
                    probe.inputs,
                    HEAP_MIB,
                    MOST_SECONDS,
                    probe.slowestMillis / 1e3,
                    probe.slowest,
                    server.memoryKib("VmHWM") / 1024);
        }
    }

    private static final class Probe {
        private final Trial trial;
        private final McpServer server;
        private final Random random;
        private final List<String> faults = new ArrayList<>();
        private int inputs;
        private long slowestMillis;
        private String slowest = "";

        Probe(Trial trial, McpServer server) {
            this.trial = trial;
            this.server = server;
            this.random = trial.random;
        }

        void texts() throws IOException {
            for (Filler filler : Filler.values()) {
                IntFunction<String> text = size -> filler.text(size, random);
                limit("content of " + filler, 1_000_000, size -> {
                    Note note = Note.random(random);
                    return trial.ledger.save(server, new Note(note.title(), note.summary(), text.apply(size)));
                });
                limit("title of " + filler, 200, size -> save("title", text.apply(size)));
                limit("summary of " + filler, 500, size -> save("summary", text.apply(size)));
                limit("source of " + filler, 2_000, size -> save("source", text.apply(size)));
                limit(
                        "project summary of " + filler,
                        2_000,
                        size -> server.ask(
                                "upsert_project_summary", Map.of("title", "t", "summary", text.apply(size))));
            }
            for (Filler filler : Filler.values()) {
                limit("query of " + filler, 2_000, size -> search("query", filler.text(size, random)));
            }
            limit(
                    "workspace_path",
                    4_096,
                    size -> search("workspace_path", padded(trial.sandbox.root().toString(), "/a", size)));
            limit("remote_url", 4_096, size -> search("remote_url", padded("https://example.com", "/a", size)));
        }

        void counts() throws IOException {
            limit("results", 20, size -> search("limit", size));
            limit("task nesting", 32, depth -> {
                Map<String, Object> task = new HashMap<>(Map.of("summary", "s"));
                for (int level = 1; ; level++) {
                    task.put("title", "Level " + level + " of " + depth);
                    Answer answer = server.ask("upsert_task_summary", task);
                    if (level == depth) {
                        return answer;
                    }
                    task.put("parent_task_id", answer.accepted().path("task_id").asString());
                }
            });
            String hub = Ledger.idIn(save("content", "a".repeat(16_001)));
            for (int i = 0; i < 51; i++) {
                trial.ledger
                        .link(server, Ledger.idIn(save("source", "spoke")), hub)
                        .accepted();
            }
            JsonNode shown = check(
                            "links and content shown", "", () -> server.ask("get_memory_detail", Map.of("id", hub)))
                    .accepted();
            require(
                    shown.at("/memory/links").size() == 50
                            && shown.path("next_offset").asInt() == 16_000,
                    "A detail is not cut at 50 links and 16,000 characters.");
        }

        void files() throws IOException {
            limit(
                    "files",
                    20,
                    count -> save(
                            "files",
                            IntStream.range(0, count).mapToObj(i -> "file" + i).toList()));
            limit("an entry of files", 1_000, size -> save("files", List.of(padded("a", "/a", size))));
            // Twenty of the largest files that are read are more than one call may read.
            for (Map.Entry<String, String> lineAndPart : List.of(
                    Map.entry("a\n", ":1-1000000"),
                    Map.entry("a", "#" + "a".repeat(980)),
                    Map.entry("a ", "#" + "a ".repeat(490) + "b"))) {
                List<String> references = new ArrayList<>();
                for (int i = 0; i < 20; i++) {
                    Files.writeString(
                            Path.of(trial.workspace, "large" + i),
                            padded("", lineAndPart.getKey(), (2 << 20) + (i == 0 ? 1 : 0)));
                    references.add("large" + i + lineAndPart.getValue());
                }
                check("files of 2 MiB", "", () -> save("files", references));
                check(
                        "a search that checks files of 2 MiB",
                        "",
                        () -> server.ask("search_memory_light", Map.of("file", "large1")));
            }
        }

        void messages() throws IOException {
            limit("nesting", 64, depth -> message(0, "\"x\":" + "[".repeat(depth - 3) + "]".repeat(depth - 3)));
            // The message around the array holds eight values.
            limit("values", 100_000, count -> message(0, "\"x\":[" + "{},".repeat(count - 9) + "0]"));
            check(
                    "nesting to the end of the message",
                    "64",
                    () -> message(0, "\"x\":" + "[".repeat(4_000_000) + "]".repeat(4_000_000)));
            check("a message of 8 MiB", "", () -> message(MESSAGE_BYTES, ""));
            check("a message of 8 MiB and a byte", "8 MiB", () -> message(MESSAGE_BYTES + 1, ""));
            check("a message twice the size of the heap", "8 MiB", () -> message((2 * HEAP_MIB) << 20, ""));
            check("8 MB of title", "200", () -> save("title", "a ".repeat(4_000_000)));
            check("8 MB of empty objects", "values", () -> message(0, "\"x\":[" + "{},".repeat(2_700_000) + "0]"));
            check(
                    "8 MB of unknown arguments",
                    "values",
                    () -> message(
                            0,
                            IntStream.range(0, 700_000)
                                    .mapToObj(i -> "\"" + i + "\":0")
                                    .collect(joining(","))));
            check("8 MB of files in a string", "files", () -> save("files", "[" + "{},".repeat(2_700_000) + "0]"));
        }

        private void limit(String what, int limit, SizedCall call) throws IOException {
            check(what + " at its limit", "", () -> call.make(limit));
            check(what + " past its limit", String.format(Locale.ROOT, "%,d", limit), () -> call.make(limit + 1));
        }

        /** @param refusal what the refusal must mention; empty when the call must succeed */
        private Answer check(String what, String refusal, Call call) throws IOException {
            long start = System.nanoTime();
            Answer answer;
            try {
                answer = call.make();
            } catch (BenchException e) {
                throw new BenchException(String.join(" ", faults) + " " + what + ": " + e.getMessage());
            }
            long millis = Trial.since(start).toMillis();
            inputs++;
            if (millis > slowestMillis) {
                slowestMillis = millis;
                slowest = what;
            }
            if (millis > MOST_SECONDS * 1000) {
                faults.add(what + " took " + millis + " ms.");
            }
            if (answer.isRefusal() == refusal.isEmpty() || !answer.text().contains(refusal)) {
                faults.add(what + " got: "
                        + answer.text().substring(0, Math.min(200, answer.text().length())));
            }
            return answer;
        }

        private Answer save(String argument, Object value) throws IOException {
            return server.ask("remember_fact", Note.random(random).with(argument, value));
        }

        private Answer search(String argument, Object value) throws IOException {
            Map<String, Object> arguments = new HashMap<>(Map.of("query", "anything"));
            arguments.put(argument, value);
            return server.ask("search_memory_light", arguments);
        }

        /** A call with these arguments, made up to {@code bytes} with spaces. */
        private Answer message(int bytes, String arguments) throws IOException {
            return new Answer(server.exchange(id -> padded(
                    "{\"jsonrpc\":\"2.0\",\"method\":\"tools/call\",\"params\":{\"name\":\"get_global_summary\",\"arguments\":{"
                            + arguments + "}},\"id\":" + id + "}",
                    " ",
                    bytes)));
        }

        private static String padded(String start, String filler, int length) {
            return start.length() >= length
                    ? start
                    : (start + filler.repeat(length / filler.length() + 1)).substring(0, length);
        }
    }
}
