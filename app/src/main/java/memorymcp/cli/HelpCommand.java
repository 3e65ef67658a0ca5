package memorymcp.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import memorymcp.memory.Texts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "help", description = "Show the help of a command.", footer = Subcommand.NAME + "help projects merge")
final class HelpCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(paramLabel = "COMMAND", description = "The command to explain.")
    private List<String> names = new ArrayList<>();

    @Override
    public void run() {
        CommandLine command = requireNonNull(spec).root().commandLine();
        for (String name : names) {
            CommandLine below = command.getSubcommands().get(name);
            if (below == null) {
                throw new ParameterException(command, "There is no command " + Texts.quote(name) + ".");
            }
            command = below;
        }
        command.usage(command.getOut(), command.getColorScheme());
    }
}
