package memorymcp.setup;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import memorymcp.config.Settings;
import memorymcp.json.JsonObject;

/** How a client starts this installation, without the PATH or the variables of the user's shell. */
final class LocalServer {
    /** The settings that choose the database. */
    static final List<String> DATABASE_SETTINGS = List.of("MEMORY_DB_PATH", "MEMORY_DATA_DIR");

    private final Settings settings;
    private final Platform platform;
    private final Path launcher;

    LocalServer(Settings settings, Platform platform, Path launcher) {
        this.settings = settings;
        this.platform = platform;
        this.launcher = settings.workingDirectory().resolve(launcher).normalize();
    }

    Path launcher() {
        return launcher;
    }

    ServerEntry entry(Client client) {
        JsonObject fields = new JsonObject();
        if (client == Client.CLAUDE_CODE || client == Client.VSCODE) {
            fields.put("type", "stdio");
        }
        if (platform == Platform.WINDOWS) {
            // Clients cannot start a batch file directly. "call" keeps cmd from stripping the quotes of its path.
            fields.put("command", settings.variable("ComSpec").orElse("cmd.exe"))
                    .put("args", List.of("/d", "/c", "call", launcher.toString()));
        } else {
            fields.put("command", launcher.toString()).put("args", List.of());
        }
        Map<String, String> env = findsJavaUnaided() ? Map.of() : Map.of("JAVA_HOME", System.getProperty("java.home"));
        return new ServerEntry(client, fields, env, advice(client));
    }

    /** The launcher has a runtime of its own, or has noted the Java that it last found. */
    private boolean findsJavaUnaided() {
        return Files.isDirectory(launcher.resolveSibling("../runtime").normalize())
                || Files.exists(launcher.resolveSibling("../.cache/last-java").normalize());
    }

    private List<String> advice(Client client) {
        List<String> advice = new ArrayList<>();
        for (Path folder : launcher) {
            if (folder.toString().matches("_npx|dlx(-.*)?|bunx-.*")) {
                advice.add("This copy is in a package runner's temporary cache, and the entry stops working when that"
                        + " is cleared. Install the tarball with `npm install --global FILE`, then run setup again.");
                break;
            }
        }
        for (String name : DATABASE_SETTINGS) {
            if (settings.variable(name).isPresent()) {
                advice.add(name + " is set in this shell, which " + client.title()
                        + " may not inherit. To use the same database there, put it in the entry's env.");
            }
        }
        return advice;
    }
}
