package memorymcp.cli;

import picocli.CommandLine.Option;

/** The {@code --yes} option of the commands that cannot be undone. */
final class YesOption {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask for confirmation.")
    private boolean given;

    void confirm(Screen screen, String question) {
        if (!given) {
            screen.confirm(question);
        }
    }
}
