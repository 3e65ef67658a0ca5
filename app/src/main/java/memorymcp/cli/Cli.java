package memorymcp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import memorymcp.memory.Texts;
import memorymcp.memory.UserFacingException;
import memorymcp.studio.StudioCommands;
import memorymcp.team.TeamCommands;
import memorymcp.terminal.CommandContext;
import memorymcp.terminal.Terminal;
import memorymcp.transfer.TransferCommands;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. */
@Command(name = "memory-mcp-lite", mixinStandardHelpOptions = true, scope = CommandLine.ScopeType.INHERIT)
public final class Cli {
    private Cli() {}

    /** Returns the exit code. */
    public static int run(CommandContext context, String... arguments) {
        Terminal terminal = context.terminal();
        CommandLine root = new CommandLine(new Cli());
        Stream.of(TransferCommands.all(context), StudioCommands.all(context), TeamCommands.all(context))
                .flatMap(List::stream)
                .forEach(root::addSubcommand);
        root.setOut(new PrintWriter(terminal.out(), true, UTF_8));
        root.setErr(new PrintWriter(terminal.err(), true, UTF_8));
        root.setExecutionExceptionHandler((failure, command, parsed) -> {
            terminal.err()
                    .println(Texts.printable(
                            failure instanceof UserFacingException
                                    ? String.valueOf(failure.getMessage())
                                    : context.core().log().internalError(failure)));
            return 1;
        });
        int code = root.execute(arguments);
        terminal.out().flush();
        return code;
    }
}
