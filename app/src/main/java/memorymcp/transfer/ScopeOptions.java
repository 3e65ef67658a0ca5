package memorymcp.transfer;

import memorymcp.config.Settings;
import memorymcp.memory.Ids;
import memorymcp.memory.Refusal;
import memorymcp.project.Locator;
import memorymcp.terminal.ProjectOption;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code --project} or {@code --global}. */
final class ScopeOptions {
    @Mixin
    private ProjectOption project = new ProjectOption();

    @Option(names = "--global", description = "The global memories, in place of a project.")
    private boolean global;

    boolean isGiven() {
        return global || project.isGiven();
    }

    Locator locator(Settings settings) {
        if (global && project.isGiven()) {
            throw new Refusal("--project and --global exclude each other. Give one of them.");
        }
        return global ? Locator.ofId(Ids.GLOBAL) : project.locator(settings);
    }
}
