package memorymcp.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import memorymcp.config.Settings;

/** Where each client keeps its user-wide settings. */
final class ClientFiles {
    private final Settings settings;
    private final Platform platform;
    private final Path home;

    ClientFiles(Settings settings, Platform platform) {
        this.settings = settings;
        this.platform = platform;
        this.home = settings.home();
    }

    /** The file that lists the client's MCP servers. */
    Path servers(Client client) {
        return switch (client) {
            case CLAUDE_DESKTOP -> folder(client).resolve("claude_desktop_config.json");
            case CLAUDE_CODE -> folderIn("CLAUDE_CONFIG_DIR", home).resolve(".claude.json");
            case CURSOR, VSCODE -> folder(client).resolve("mcp.json");
            case WINDSURF, DEVIN -> folder(client).resolve("mcp_config.json");
            case CODEX -> folder(client).resolve("config.toml");
            case GEMINI -> folder(client).resolve("settings.json");
        };
    }

    /** The file that holds the client's session-start hooks, if it has such hooks. */
    Optional<Path> hooks(Client client) {
        return client == Client.CLAUDE_CODE || client == Client.GEMINI
                ? Optional.of(folder(client).resolve("settings.json"))
                : Optional.empty();
    }

    /** Whether the client has been run by this user. */
    boolean found(Client client) {
        return Files.isDirectory(folder(client)) || Files.exists(servers(client));
    }

    private Path folder(Client client) {
        return switch (client) {
            case CLAUDE_DESKTOP ->
                packagedClaudeDesktop().orElse(applicationData().resolve("Claude"));
            case CLAUDE_CODE -> folderIn("CLAUDE_CONFIG_DIR", home.resolve(".claude"));
            case CURSOR -> home.resolve(".cursor");
            case WINDSURF -> home.resolve(".codeium/windsurf");
            case DEVIN -> (platform == Platform.MACOS ? home.resolve(".config") : applicationData()).resolve("devin");
            case VSCODE -> applicationData().resolve("Code/User");
            case CODEX -> folderIn("CODEX_HOME", home.resolve(".codex"));
            case GEMINI -> home.resolve(".gemini");
        };
    }

    private Path applicationData() {
        return switch (platform) {
            case LINUX -> folderIn("XDG_CONFIG_HOME", home.resolve(".config"));
            case MACOS -> home.resolve("Library/Application Support");
            case WINDOWS -> folderIn("APPDATA", home.resolve("AppData/Roaming"));
        };
    }

    /** Installed as an MSIX package, Claude Desktop reads a private copy of the application data. */
    private Optional<Path> packagedClaudeDesktop() {
        if (platform != Platform.WINDOWS) {
            return Optional.empty();
        }
        Path packages = folderIn("LOCALAPPDATA", home.resolve("AppData/Local")).resolve("Packages");
        try (Stream<Path> installed = Files.list(packages)) {
            return installed
                    .filter(folder -> folder.getFileName().toString().startsWith("Claude_"))
                    .map(folder -> folder.resolve("LocalCache/Roaming/Claude"))
                    .filter(Files::isDirectory)
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Path folderIn(String variable, Path otherwise) {
        return settings.variable(variable)
                .map(text -> settings.path(variable, text))
                .orElse(otherwise);
    }
}
