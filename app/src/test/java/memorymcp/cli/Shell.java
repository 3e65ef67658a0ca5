package memorymcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import memorymcp.app.Core;
import memorymcp.config.Settings;
import memorymcp.terminal.CommandContext;
import memorymcp.terminal.Terminal;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ToolClient;
import tools.jackson.databind.JsonNode;

/** Runs commands in this process, each on a database opened afresh, as a user in one folder would. */
final class Shell {
    record Run(int code, String out, String err) {
        JsonNode json() {
            return ToolClient.JSON.readTree(out);
        }

        /** One field of each object in an array. */
        List<String> each(String pointer, String field) {
            return json().at(pointer)
                    .valueStream()
                    .map(item -> item.get(field).asString())
                    .toList();
        }
    }

    private final Settings settings;
    private byte[] input = new byte[0];
    private int width;

    Shell(Sandbox sandbox, Path folder, Object... variables) {
        Map<String, String> environment = sandbox.environment(variables);
        environment.remove("LOG_LEVEL");
        this.settings = new Settings(environment, folder);
    }

    Shell piping(byte[] bytes) {
        input = bytes.clone();
        return this;
    }

    /** From now on the streams are a colour terminal, on which the user types this. */
    Shell onTerminal(int columns, String typed) {
        width = columns;
        return piping(typed.getBytes(UTF_8));
    }

    Run ok(String... arguments) {
        return exits(Subcommand.OK, arguments);
    }

    Run exits(int code, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        boolean seen = width > 0;
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input),
                new PrintStream(out, false, UTF_8),
                new PrintStream(err, true, UTF_8),
                seen,
                seen,
                false,
                () -> width);
        try (Core core = new Core(settings, Clock.systemUTC(), settings.log(terminal.err()))) {
            Run run = new Run(
                    Cli.run(new CommandContext(core, terminal), arguments), out.toString(UTF_8), err.toString(UTF_8));
            assertThat(run.code()).as("%s gave %s", List.of(arguments), run).isEqualTo(code);
            assertThat(run.err()).doesNotContain("Internal error", "Exception");
            return run;
        }
    }

    /** Returns the message, which must not speak of tools or their arguments. */
    String refusal(String... arguments) {
        Run run = exits(Subcommand.FAILED, arguments);
        assertThat(run.err()).doesNotContainPattern("\\b(task_id|project_id|workspace_path|\\w+_memor\\w+|get_\\w+)");
        return run.err();
    }

    /** Returns the new memory's id. */
    String add(String... arguments) {
        return ok(Stream.concat(Stream.of("add"), Stream.of(arguments)).toArray(String[]::new))
                .out()
                .strip();
    }

    /** What {@code list} gives with these options. */
    List<String> titles(String... options) {
        return ok(Stream.concat(Stream.of("list", "--json"), Stream.of(options)).toArray(String[]::new))
                .each("/results", "title");
    }

    JsonNode show(String id) {
        return ok("show", id, "--json").json().get("memory");
    }
}
