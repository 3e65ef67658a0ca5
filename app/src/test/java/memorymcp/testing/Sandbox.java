package memorymcp.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import memorymcp.config.Settings;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A temporary home, folders and a database for one test. Register it with {@code @RegisterExtension}. In a class tagged
 * {@link #BOTH_BACKENDS} the database is a file in one run of the suite and a libSQL server in another.
 */
public final class Sandbox implements AfterEachCallback, AutoCloseable {
    public static final String BOTH_BACKENDS = "both-backends";

    private final Path root;
    private final Map<String, String> environment = new HashMap<>();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private TestServer server;

    public Sandbox() {
        try {
            root = Files.createTempDirectory("memory-test").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        environment.put("HOME", folder("home").toString());
        environment.put("PATH", System.getenv("PATH"));
        environment.put("LOG_LEVEL", "debug");
        if (isRemote()) {
            RemoteBackend backend = closeLater(RemoteBackend.start(folder("remote")));
            environment.put("MEMORY_DB_PATH", backend.url());
            environment.put("MEMORY_DB_AUTH_TOKEN", backend.token());
        }
    }

    public static boolean isRemote() {
        return "libsql".equals(System.getProperty("memorymcp.test.backend"));
    }

    public Path root() {
        return root;
    }

    public Path home() {
        return root.resolve("home");
    }

    /** Where the default settings put the local database. */
    public Path databaseFile() {
        return home().resolve(".memory-mcp/memory.db");
    }

    public Path folder(String name) {
        try {
            return Files.createDirectories(root.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A real git repository with one commit of its own. */
    public Repo repo(String name) {
        return Repo.init(folder(name)).commit("README.md", UUID.randomUUID().toString());
    }

    /** The sandbox's variables, and more as alternating names and values. */
    public Map<String, String> environment(Object... more) {
        Map<String, String> all = new HashMap<>(environment);
        for (int i = 0; i < more.length; i += 2) {
            all.put((String) more[i], more[i + 1].toString());
        }
        return all;
    }

    public Settings settings(Object... more) {
        return new Settings(environment(more), root);
    }

    /** The test's own server, whose calls go to the folder {@code work} unless they name another project. */
    public TestServer server() {
        if (server == null) {
            server = start("MEMORY_WORKSPACE", folder("work"));
        }
        return server;
    }

    /** One more server on the same database. */
    public TestServer start(Object... moreVariables) {
        return closeLater(new TestServer(settings(moreVariables)));
    }

    /** A server started through the real launcher; for {@code *IT} classes, which run once the jar is built. */
    public ServerProcess launch(Object... moreVariables) {
        return closeLater(new ServerProcess(launcher(List.of(), moreVariables)));
    }

    /** The real launcher with these arguments, in the sandbox's root and with only its variables. */
    public ProcessBuilder launcher(List<String> arguments, Object... moreVariables) {
        ProcessBuilder builder = new ProcessBuilder(
                        Needs.checkout().resolve("bin/memory-mcp-lite").toString())
                .directory(root.toFile());
        builder.command().addAll(arguments);
        builder.environment().clear();
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment(moreVariables));
        return builder;
    }

    public <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    public static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void delete(Path tree) {
        File[] children = Files.isSymbolicLink(tree) ? null : tree.toFile().listFiles();
        if (children != null) {
            tree.toFile().setWritable(true);
            Stream.of(children).forEach(child -> delete(child.toPath()));
        }
        tree.toFile().delete();
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        close();
    }

    @Override
    public void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
        delete(root);
    }
}
