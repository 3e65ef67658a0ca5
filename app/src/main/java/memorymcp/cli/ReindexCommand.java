package memorymcp.cli;

import memorymcp.service.Call;
import memorymcp.service.Checkup;
import memorymcp.terminal.CommandContext;
import memorymcp.terminal.ProgressBar;
import picocli.CommandLine.Command;

@Command(
        name = "reindex",
        description = {
            "Build the search index afresh.",
            "Servers may keep running. If it is interrupted, they finish the work."
        },
        footer = Subcommand.NAME + "reindex")
final class ReindexCommand extends Subcommand {
    ReindexCommand(CommandContext context) {
        super(context);
    }

    @Override
    int run(Call call, Screen screen) {
        screen.line("Indexed "
                + Views.count(rebuild(new Checkup(call), context), "memory or summary", "memories and summaries")
                + ".");
        return OK;
    }

    /** Returns how many nodes there were to index. */
    static long rebuild(Checkup checkup, CommandContext context) {
        long total = checkup.discardIndex();
        try (ProgressBar bar = context.terminal().progress("Indexing", total)) {
            checkup.catchUpIndex(bar::update);
        }
        return total;
    }
}
