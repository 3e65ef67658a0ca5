package memorymcp.cli;

import picocli.CommandLine.Option;

/** The {@code --json} option of the commands that read. */
final class JsonOption {
    @Option(names = "--json", description = "Print one JSON object.")
    boolean wanted;
}
