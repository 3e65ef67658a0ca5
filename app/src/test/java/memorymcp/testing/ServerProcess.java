package memorymcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import memorymcp.json.JsonObject;

/** A stdio server in a process of its own. */
public final class ServerProcess extends ToolClient {
    private final Process process;
    private final BufferedReader stdout;
    private final Path stderr;

    public ServerProcess(ProcessBuilder builder) {
        try {
            stderr = Files.createTempFile(
                    builder.environment().containsKey("HOME")
                            ? Path.of(builder.environment().get("HOME")).getParent()
                            : null,
                    "stderr",
                    ".txt");
            process = builder.redirectError(stderr.toFile()).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        stdout = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    }

    public static JsonObject initializeParams(String version) {
        return object(
                "protocolVersion",
                version,
                "capabilities",
                object(),
                "clientInfo",
                object("name", "test", "version", "1"));
    }

    public Process process() {
        return process;
    }

    public void send(String line) {
        sendBytes((line + "\n").getBytes(UTF_8));
    }

    public void sendBytes(byte[] bytes) {
        try {
            process.getOutputStream().write(bytes);
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(stderr(), e);
        }
    }

    /** Null at the end of output. */
    public String receive() {
        try {
            return stdout.readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the input, and returns what was still to be read once the server has exited cleanly. */
    public List<String> finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        List<String> lines = stdout.lines().toList();
        assertThat(process.waitFor()).as(stderr()).isZero();
        return lines;
    }

    public String stderr() {
        try {
            return Files.readString(stderr);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected String exchange(String line) {
        send(line);
        String reply = receive();
        assertThat(reply).as(this::stderr).isNotNull();
        return reply;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
