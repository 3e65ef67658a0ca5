package memorymcp.cli;

import java.util.List;
import memorymcp.memory.Card;
import memorymcp.memory.Level;
import memorymcp.service.Call;
import memorymcp.service.Eraser;
import memorymcp.terminal.CommandContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "forget",
        description = {
            "Delete for good, with history, links and index entries.",
            "What is below a deleted task moves up to its parent. To keep a way back, use `archive`."
        },
        footer = {Subcommand.NAME + "forget mem_3f9c1a7be2d04c58", Subcommand.NAME + "forget mem_3f9c1a7be2d04c58 --yes"
        })
final class ForgetCommand extends Subcommand {
    @Parameters(paramLabel = "ID", description = "A memory, a summary or a task.")
    private String id = "";

    @Mixin
    private final YesOption yes = new YesOption();

    ForgetCommand(CommandContext context) {
        super(context);
    }

    @Override
    int run(Call call, Screen screen) {
        Card card = findAll(call, List.of(id)).get(0);
        boolean task = card.type().level() == Level.TASK;
        yes.confirm(screen, "Delete " + (task ? "the task " : "") + Views.named(card) + "?");
        Eraser.Forgotten forgotten = new Eraser(call).forget(card.id());
        screen.line("Deleted " + card.id() + "." + (task ? " What was below the task has moved up." : ""));
        forgotten.reactivated().forEach(older -> screen.line(older + ", which it had superseded, is active again."));
        forgotten.traces().forEach(screen::note);
        return OK;
    }
}
