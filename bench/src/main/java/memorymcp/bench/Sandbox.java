package memorymcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A temporary home directory, database and workspaces, so that no run touches the user's memories. */
public final class Sandbox implements AutoCloseable {
    private final Path root = Files.createTempDirectory("memory-bench").toRealPath();
    private final Map<String, String> workspaces = new HashMap<>();

    private Path database = root.resolve("memory.db");

    public Sandbox() throws IOException {}

    public Path root() {
        return root;
    }

    public Path database() {
        return database;
    }

    /** For processes that start from now on. */
    public void useDatabase(Path file) {
        database = file;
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

    /** Where the official memory server keeps its notes. */
    Path graphFile() {
        return root.resolve("memory.jsonl");
    }

    /** A real git repository with a commit and a remote, as most workspaces are. */
    public String repository() throws IOException {
        String folder = workspace("repository");
        if (!Files.exists(Path.of(folder, ".git"))) {
            run(List.of("git", "init", "-q", folder), "");
            run(
                    List.of(
                            "git",
                            "-C",
                            folder,
                            "-c",
                            "user.name=bench",
                            "-c",
                            "user.email=bench@example.com",
                            "commit",
                            "-q",
                            "--allow-empty",
                            "-m",
                            "Start"),
                    "");
            run(List.of("git", "-C", folder, "remote", "add", "origin", "git@example.com:acme/shop.git"), "");
        }
        return folder;
    }

    /** Runs a command that must succeed, and returns what it printed. */
    public String run(List<String> command, String input) throws IOException {
        Process process = process(command).redirectErrorStream(true).start();
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new BenchException(String.join(" ", command) + " failed: " + output.strip());
        }
        return output;
    }

    /** Starts a server on this sandbox's database and completes the handshake. */
    public McpServer start(List<String> command) throws IOException {
        return spawn(process(command)).greet();
    }

    /** Starts a server without waiting for it. */
    public McpServer spawn(ProcessBuilder process) throws IOException {
        return McpServer.spawn(process, Files.createTempFile(root, "stderr", ".log"));
    }

    /** A command that sees this sandbox's home directory and database. */
    public ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        Map<String, String> environment = builder.environment();
        for (String name : List.of(
                "DATABASE_URL",
                "MEMORY_DB_AUTH_TOKEN",
                "MEMORY_WORKSPACE",
                "CLAUDE_PROJECT_DIR",
                "CLAUDE_CONFIG_DIR",
                "CODEX_HOME",
                "APPDATA",
                "LOCALAPPDATA")) {
            environment.remove(name);
        }
        environment.keySet().removeIf(name -> name.startsWith("XDG_"));
        for (String name : List.of("HOME", "USERPROFILE", "MEMORY_DATA_DIR", "TMPDIR")) {
            environment.put(name, root.toString());
        }
        environment.put("MEMORY_DB_PATH", database().toString());
        environment.put("MEMORY_FILE_PATH", graphFile().toString());
        return builder;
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
