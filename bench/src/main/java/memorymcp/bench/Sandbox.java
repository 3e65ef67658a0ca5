package memorymcp.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A temporary home directory, database and workspaces, so that no run touches the user's memories. */
final class Sandbox implements AutoCloseable {
    private final Path root = Files.createTempDirectory("memory-bench").toRealPath();
    private final Map<String, String> workspaces = new HashMap<>();

    Sandbox() throws IOException {}

    Path database() {
        return root.resolve("memory.db");
    }

    /** The folder that stands for a project, made on first use. */
    String workspace(String project) throws IOException {
        String folder = workspaces.get(project);
        if (folder == null) {
            folder = Files.createDirectory(root.resolve("project-" + workspaces.size()))
                    .toString();
            workspaces.put(project, folder);
        }
        return folder;
    }

    /** Starts a server on this sandbox's database and completes the handshake. */
    McpServer start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        for (String name : List.of("DATABASE_URL", "MEMORY_DB_AUTH_TOKEN", "MEMORY_WORKSPACE", "CLAUDE_PROJECT_DIR")) {
            environment.remove(name);
        }
        environment.keySet().removeIf(name -> name.startsWith("XDG_"));
        for (String name : List.of("HOME", "USERPROFILE", "MEMORY_DATA_DIR")) {
            environment.put(name, root.toString());
        }
        environment.put("MEMORY_DB_PATH", database().toString());
        return McpServer.start(builder, Files.createTempFile(root, "stderr", ".log"));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
