package memorymcp.cli;

import static java.util.Objects.requireNonNull;

import java.util.List;
import memorymcp.memory.Texts;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = "  source <(memory-mcp-lite completion)")
final class CompletionCommand implements Runnable {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; one script serves both.")
    private String shell = "bash";

    @Override
    public void run() {
        CommandLine command = requireNonNull(spec).commandLine();
        if (!List.of("bash", "zsh").contains(shell)) {
            throw new ParameterException(
                    command, "There is completion for bash and zsh, but not for " + Texts.quote(shell) + ".");
        }
        command.getOut().print(AutoComplete.bash("memory-mcp-lite", command.getParent()));
        command.getOut().flush();
    }
}
