package memorymcp.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import memorymcp.app.Core;
import memorymcp.cli.Cli;
import memorymcp.config.Settings;
import memorymcp.terminal.CommandContext;
import memorymcp.terminal.Terminal;
import memorymcp.testing.HranaServer;
import memorymcp.testing.Invariants;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;

/** One database, with a server on it and the command line beside it. */
record Site(Sandbox sandbox, TestServer server, Settings settings, HranaServer remote) {
    record Result(int code, String out, String err) {}

    static Site file(Sandbox sandbox, String name, Object... more) {
        List<Object> variables =
                new ArrayList<>(List.of("MEMORY_DB_PATH", sandbox.root().resolve(name + ".db")));
        variables.addAll(List.of(more));
        return start(sandbox, null, variables);
    }

    static Site remote(Sandbox sandbox, String name) {
        HranaServer remote = sandbox.closeLater(HranaServer.start(sandbox.root().resolve(name + ".remote")));
        return start(
                sandbox,
                remote,
                List.of("MEMORY_DB_PATH", remote.url(), "MEMORY_DB_AUTH_TOKEN", HranaServer.READ_WRITE_TOKEN));
    }

    static Site of(Sandbox sandbox, String name, boolean remote) {
        return remote ? remote(sandbox, name) : file(sandbox, name);
    }

    private static Site start(Sandbox sandbox, HranaServer remote, List<Object> variables) {
        Path work = sandbox.folder("work");
        List<Object> all = new ArrayList<>(variables);
        all.addAll(List.of("MEMORY_WORKSPACE", work, "TMPDIR", sandbox.folder("tmp"), "LOG_LEVEL", "warn"));
        return new Site(
                sandbox, sandbox.start(all.toArray()), new Settings(sandbox.environment(all.toArray()), work), remote);
    }

    Result run(byte[] input, OutputStream out, Object... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PrintStream errors = new PrintStream(err, true, UTF_8);
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input), new PrintStream(out, false, UTF_8), errors, false, false, false);
        try (Core core = new Core(settings, Clock.systemUTC(), settings.log(errors))) {
            int code = Cli.run(
                    new CommandContext(core, terminal),
                    Stream.of(arguments).map(Object::toString).toArray(String[]::new));
            assertThat(err.toString(UTF_8)).doesNotContain("Internal error", "Exception");
            assertThat(sandbox.folder("tmp")).isEmptyDirectory();
            return new Result(
                    code, out instanceof ByteArrayOutputStream bytes ? bytes.toString(UTF_8) : "", err.toString(UTF_8));
        }
    }

    Result ok(Object... arguments) {
        return succeeded(run(new byte[0], new ByteArrayOutputStream(), arguments));
    }

    String refusal(Object... arguments) {
        return failed(run(new byte[0], new ByteArrayOutputStream(), arguments));
    }

    String export() {
        return ok("export").out();
    }

    /** Imports from stdin, and checks that the database is whole and its index complete afterwards. */
    Result load(String text) {
        Result result = succeeded(run(text.getBytes(UTF_8), new ByteArrayOutputStream(), "import", "-"));
        assertThat(server.sql("SELECT node_id FROM memory_search_queue")).isEmpty();
        Invariants.check(server);
        return result;
    }

    /** An import that must fail and change nothing; returns its message. */
    String reject(String text) {
        String before = export();
        String message = failed(run(text.getBytes(UTF_8), new ByteArrayOutputStream(), "import", "-"));
        assertThat(export()).isEqualTo(before);
        return message;
    }

    List<String> history(String id) {
        return server.sql("SELECT summary FROM memory_history WHERE node_id = ? ORDER BY revision", id);
    }

    private static Result succeeded(Result result) {
        assertThat(result.code()).as(result.err()).isZero();
        return result;
    }

    private static String failed(Result result) {
        assertThat(result.code()).as(result.out()).isNotZero();
        return result.err();
    }
}
