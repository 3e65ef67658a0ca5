package memorymcp.terminal;

import java.nio.file.Files;
import memorymcp.config.PathText;
import memorymcp.config.Settings;
import memorymcp.memory.Ids;
import memorymcp.memory.Refusal;
import memorymcp.project.Locator;
import memorymcp.project.PathKeys;
import memorymcp.project.Remote;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --project} option, for commands to mix in. */
public final class ProjectOption {
    @Option(
            names = "--project",
            paramLabel = "PATH|URL|ID",
            description = "The project to act on, or `global`. Default: that of the working directory.")
    private @Nullable String project;

    public boolean isGiven() {
        return project != null;
    }

    public Locator locator(Settings settings) {
        return project == null ? Locator.ofPath(settings.workingDirectory().toString()) : parse(project, settings);
    }

    /** Reads a path, a remote or an id. The word {@code global} wins over a folder, and a folder over the rest. */
    public static Locator parse(String text, Settings settings) {
        if (text.isBlank()) {
            throw new Refusal("The project is empty. Give a path, a remote or an id.");
        }
        if (text.equals("global")) {
            return Locator.ofId(Ids.GLOBAL);
        }
        boolean path =
                PathKeys.isAbsolute(text) || text.startsWith(".") || text.startsWith("~") || text.startsWith("file:");
        if (PathText.startsWithDrive(text)) {
            return Locator.ofPath(text);
        }
        if (path || (text.indexOf(':') < 0 && Files.exists(settings.path("--project", text)))) {
            return Locator.ofPath(settings.path("--project", text).toString());
        }
        return Remote.parse(text).isPresent() ? Locator.ofRemote(text) : Locator.ofId(text);
    }
}
