package memorymcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server process, spoken to over stdio, one request at a time. */
public final class McpServer implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final int PATIENCE_SECONDS = 120;

    private final Process process;
    private final Path stderr;
    private final BufferedReader replies;
    private final Writer requests;
    private final ScheduledThreadPoolExecutor watchdog = new ScheduledThreadPoolExecutor(1);
    private long lastId;

    private McpServer(Process process, Path stderr) {
        this.process = process;
        this.stderr = stderr;
        this.replies = process.inputReader(UTF_8);
        this.requests = process.outputWriter(UTF_8);
        watchdog.setRemoveOnCancelPolicy(true);
    }

    static McpServer spawn(ProcessBuilder builder, Path stderr) throws IOException {
        return new McpServer(builder.redirectError(stderr.toFile()).start(), stderr);
    }

    /** Completes the handshake, or else closes the server. */
    public McpServer greet() throws IOException {
        try {
            request(
                    "initialize",
                    Map.of(
                            "protocolVersion",
                            "2025-06-18",
                            "capabilities",
                            Map.of(),
                            "clientInfo",
                            Map.of("name", "bench", "version", "1")));
            send(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "method", "notifications/initialized")));
            return this;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The tool's structured result, or else its text as JSON. Empty when the server reports an error. */
    Optional<JsonNode> call(String tool, Map<String, ?> arguments) throws IOException {
        Answer answer = ask(tool, arguments);
        if (answer.isRefusal()) {
            return Optional.empty();
        }
        return answer.value().isMissingNode() ? parse(answer.text()) : Optional.of(answer.value());
    }

    public Answer ask(String tool, Map<String, ?> arguments) throws IOException {
        return new Answer(request("tools/call", Map.of("name", tool, "arguments", arguments)));
    }

    /** Searches until the server no longer says that a model or embeddings are on their way. */
    void awaitWholeSearch(String workspace) throws IOException {
        while (true) {
            JsonNode warnings = ask("search_memory_light", Map.of("query", "is it ready", "workspace_path", workspace))
                    .accepted()
                    .path("warnings");
            if (warnings.isEmpty()) {
                return;
            }
            if (!warnings.toString().contains("again shortly")) {
                throw new BenchException("The server warns: " + warnings.path(0).asString(""));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
    }

    /** The whole reply. */
    JsonNode request(String method, Map<String, ?> parameters) throws IOException {
        return exchange(id ->
                JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", parameters)));
    }

    /** Sends the line made for the next id. Notifications and stray output before its reply are passed over. */
    public JsonNode exchange(LongFunction<String> request) throws IOException {
        long id = ++lastId;
        ScheduledFuture<?> timeout = watchdog.schedule(this::kill, PATIENCE_SECONDS, TimeUnit.SECONDS);
        try {
            send(request.apply(id));
            for (String line = replies.readLine(); line != null; line = replies.readLine()) {
                Optional<JsonNode> reply = parse(line)
                        .filter(message ->
                                !message.has("method") && message.path("id").asLong(0) == id);
                if (reply.isPresent()) {
                    return reply.get();
                }
            }
        } catch (IOException e) {
            // A broken pipe means what the end of its output means.
        } finally {
            timeout.cancel(false);
        }
        String log = log();
        throw new BenchException("The server exited, or was silent for " + PATIENCE_SECONDS + " s. Its stderr ends: "
                + log.substring(Math.max(0, log.length() - 1000)));
    }

    /** What it has written to stderr. */
    public String log() throws IOException {
        return new String(Files.readAllBytes(stderr), UTF_8).strip();
    }

    /** A figure in KiB from Linux's /proc, such as VmHWM or VmRSS, summed over the server and what it started. */
    public long memoryKib(String field) throws IOException {
        long total = 0;
        for (ProcessHandle each : Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList()) {
            Path status = Path.of("/proc/" + each.pid() + "/status");
            for (String line : Files.exists(status) ? Files.readAllLines(status) : List.<String>of()) {
                total += line.startsWith(field + ":") ? Long.parseLong(line.replaceAll("\\D", "")) : 0;
            }
        }
        return total;
    }

    /** The processor time that it has used. Unlike a clock, it does not depend on what else the machine does. */
    public Duration cpuTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /** Ends the server and what it started, without warning. */
    public void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        // Through the handle, because Process would also close our end and drop a reply that is on its way.
        process.toHandle().destroyForcibly();
    }

    /** Closes its input, as a client does, and kills it if it stays. */
    @Override
    public void close() {
        watchdog.shutdownNow();
        try {
            requests.close();
            process.waitFor(5, TimeUnit.SECONDS);
        } catch (IOException e) {
            // It has exited already.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (process.isAlive()) {
            kill();
            process.onExit().join();
        }
    }

    private void send(String line) throws IOException {
        requests.write(line + "\n");
        requests.flush();
    }

    private static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(JSON.readTree(text));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
