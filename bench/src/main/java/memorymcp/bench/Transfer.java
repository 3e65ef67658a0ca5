package memorymcp.bench;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Peak memory and processor time of import, export and backup, on generated memories. It needs GNU time. */
final class Transfer implements Benchmark {
    @Override
    public String name() {
        return "transfer";
    }

    @Override
    public String help() {
        return "[COUNT]    memory and processor time of import, export and backup, with 100,000 memories by default";
    }

    @Override
    public void run(List<String> arguments, List<String> serverCommand, PrintStream out) throws IOException {
        String count = arguments.isEmpty() ? "100000" : arguments.get(0);
        if (!count.matches("[1-9]\\d{1,6}")) {
            throw new BenchException("transfer takes a number of memories, from 10 up.");
        }
        try (Sandbox sandbox = new Sandbox()) {
            new Run(sandbox, serverCommand, Integer.parseInt(count), out).measureAll();
        }
    }

    private static final class Run {
        private static final String TIME = "2026-01-01T00:00:00Z";

        private final Random random = new Random(1);
        private final Sandbox sandbox;
        private final Path root;
        private final List<String> launcher;
        private final int count;
        private final PrintStream table;

        Run(Sandbox sandbox, List<String> launcher, int count, PrintStream table) throws IOException {
            this.sandbox = sandbox;
            this.root = Path.of(sandbox.workspace("transfer"));
            this.launcher = launcher;
            this.count = count;
            this.table = table;
        }

        void measureAll() throws IOException {
            table.println("| Command | Peak RSS, MB | CPU seconds |\n|---|---|---|");
            measure("import, our export", "a.db", "import", export());
            measure("the same again", "a.db", "import", "export.jsonl");
            measure("export", "a.db", "export");
            measure("export as Markdown", "a.db", "export", "--format", "markdown", "--project", "proj_000000000001");
            measure("backup", "a.db", "backup", "backup.db");
            measure("import, a database", "b.db", "import", "backup.db");
            measure("import, the MCP memory server's file", "c.db", "import", graph());
            measure("import, engram", "d.db", "import", engram());
            measure("import, Claude Code", "e.db", "import", folder());
        }

        private String export() throws IOException {
            String times = "'created_at':'" + TIME + "','updated_at':'" + TIME + "'}";
            return write(
                    "export.jsonl",
                    "{'record':'header','format':'memory-mcp-lite','version':1}\n"
                            + "{'record':'project','id':'proj_000000000001'," + times,
                    n -> "{'record':'memory','id':'" + id(n)
                            + "','project_id':'proj_000000000001','memory_type':'fact',"
                            + "'status':'active','importance':0.5,'title':'" + words(6) + "','summary':'" + words(30)
                            + "','content':'" + words(80) + "'," + times
                            + "\n{'record':'link','from_id':'" + id(n) + "','to_id':'" + id((n + 1) % count)
                            + "','relation':'related_to'}",
                    "{'record':'end','records':" + (2 * count + 1) + "}");
        }

        private String graph() throws IOException {
            return write(
                    "memory.jsonl",
                    "",
                    n -> "{'type':'entity','name':'e" + n + "','entityType':'note','observations':['" + words(36)
                            + "','"
                            + words(80) + "']}\n{'type':'relation','from':'e" + n + "','to':'e" + (n + 1) % count
                            + "','relationType':'uses'}",
                    "");
        }

        private String engram() throws IOException {
            return write(
                    "engram.json",
                    "{'version':'0.1.0','sessions':[],'observations':[",
                    n -> (n == 0 ? "" : ",") + "{'id':" + n + ",'session_id':'s','type':'discovery','title':'"
                            + words(6) + "','content':'" + words(110) + "','created_at':'" + TIME + "'}",
                    "]}");
        }

        private String folder() throws IOException {
            Path folder = Files.createDirectory(root.resolve("memory"));
            for (int n = 0; n < count; n++) {
                Files.writeString(
                        folder.resolve("n" + n + ".md"),
                        "---\nname: " + words(6) + "\ndescription: " + words(30) + "\n---\n" + words(80) + " [[n"
                                + (n + 1) % count + "]]\n");
            }
            return write("memory/MEMORY.md", "# Memory", n -> "- [Note](n" + n + ".md)", "");
        }

        /** Single quotes become double ones. */
        private String write(String name, String head, IntFunction<String> record, String tail) throws IOException {
            try (BufferedWriter out = Files.newBufferedWriter(root.resolve(name))) {
                for (int n = -1; n <= count; n++) {
                    out.write((n < 0 ? head : n < count ? record.apply(n) : tail).replace('\'', '"') + "\n");
                }
            }
            return name;
        }

        /** Scattered, as real ids are. */
        private static String id(int n) {
            return "mem_%016x".formatted(n * 0x9E3779B97F4A7C15L);
        }

        /** From 20,000 made-up words, a few of them common and most of them rare. */
        private String words(int length) {
            return IntStream.range(0, length)
                    .mapToObj(n -> "w" + Integer.toString(50_000 + (int) Math.pow(20_000, random.nextDouble()), 36))
                    .collect(Collectors.joining(" "));
        }

        private void measure(String label, String database, String... arguments) throws IOException {
            Path figures = root.resolve("figures");
            Path output = root.resolve("output");
            List<String> command =
                    new ArrayList<>(List.of("/usr/bin/time", "-o", figures.toString(), "-f", "%M %U %S"));
            command.addAll(launcher);
            command.addAll(List.of(arguments));
            ProcessBuilder builder = sandbox.process(command)
                    .directory(root.toFile())
                    .redirectOutput(output.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().put("MEMORY_DB_PATH", root.resolve(database).toString());
            if (builder.start().onExit().join().exitValue() != 0
                    || (arguments[0].equals("import")
                            && !Files.readString(output).replace(",", "").startsWith("Read " + count + " memories"))) {
                throw new IOException(label + " failed");
            }
            String[] measured = Files.readString(figures).strip().split(" ", -1);
            long seconds = Math.round(Double.parseDouble(measured[1]) + Double.parseDouble(measured[2]));
            table.println("| " + label + " | " + Long.parseLong(measured[0]) / 1024 + " | " + seconds + " |");
        }
    }
}
