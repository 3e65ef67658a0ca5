package memorymcp.team;

import java.util.List;
import java.util.concurrent.Callable;
import memorymcp.terminal.CommandContext;

/** The commands of this package, for the command line to register. */
public final class TeamCommands {
    private TeamCommands() {}

    public static List<Callable<Integer>> all(CommandContext context) {
        return List.of(new ServeCommand(context), new TokenCommand(context));
    }
}
