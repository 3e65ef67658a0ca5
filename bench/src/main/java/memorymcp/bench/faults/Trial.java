package memorymcp.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import memorymcp.bench.BenchException;
import memorymcp.bench.McpServer;
import memorymcp.bench.Sandbox;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What one scenario works with: a sandbox, the program, and the ledger of what the program has acknowledged. */
final class Trial implements AutoCloseable {
    /** No command, and no wait for something to happen, may take longer. */
    static final Duration PATIENCE = Duration.ofMinutes(5);

    /** How a command ended. */
    record Exit(int status, String output) {}

    final Sandbox sandbox = new Sandbox();
    final String workspace = sandbox.repository();
    final Ledger ledger = new Ledger(workspace);
    final Random random;

    private final List<String> program;
    private final List<Runnable> cleanUps = new ArrayList<>();

    Trial(List<String> program, long seed) throws IOException {
        this.program = program;
        this.random = new Random(seed);
    }

    static void require(boolean promise, String otherwise) {
        if (!promise) {
            throw new BenchException(otherwise);
        }
    }

    static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    /** The program with these arguments, in the workspace. With none it is a server. */
    ProcessBuilder program(String... arguments) {
        return sandbox.process(
                        Stream.concat(program.stream(), Stream.of(arguments)).toList())
                .directory(Path.of(workspace).toFile());
    }

    McpServer start() throws IOException {
        return start(program());
    }

    McpServer start(ProcessBuilder server) throws IOException {
        return sandbox.spawn(server).greet();
    }

    /** Saves some memories through a server that then exits cleanly, and returns the last. */
    Note saveSome(int count) throws IOException {
        try (McpServer server = start()) {
            Note note = Note.random(random);
            for (int i = 0; i < count; i++) {
                note = Note.random(random);
                ledger.save(server, note).accepted();
            }
            return note;
        }
    }

    Exit run(ProcessBuilder command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(sandbox.root(), "output", ".log");
        Process process = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.getOutputStream().close();
            require(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS), command.command() + " did not end.");
            return new Exit(process.exitValue(), new String(Files.readAllBytes(output), UTF_8).strip());
        } finally {
            process.destroyForcibly();
        }
    }

    /** Fails unless {@code doctor} passes every check of this database. That no editor is set up is no matter. */
    void askDoctor(Path database) throws IOException, InterruptedException {
        ProcessBuilder doctor = program("doctor", "--json");
        doctor.environment().put("MEMORY_DB_PATH", database.toString());
        doctor.environment().put("LOG_LEVEL", "error");
        Exit exit = run(doctor);
        require(exit.status() == 0 && exit.output().startsWith("{"), "doctor says: " + exit.output());
        for (JsonNode check : JsonMapper.shared().readTree(exit.output()).path("checks")) {
            require(
                    check.path("state").asString().equals("ok")
                            || check.path("name").asString().equals("client"),
                    "doctor says: " + check);
        }
    }

    /** The checks that end every scenario. */
    String verify() throws IOException, InterruptedException {
        askDoctor(sandbox.database());
        try (McpServer server = start()) {
            return ledger.verify(server) + "; `doctor` is clean.";
        }
    }

    /** Runs once the checks are done, before the sandbox is removed. */
    void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    @Override
    public void close() throws IOException {
        cleanUps.forEach(Runnable::run);
        sandbox.close();
    }
}
