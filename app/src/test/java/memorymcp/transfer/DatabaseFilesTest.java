package memorymcp.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import memorymcp.testing.Invariants;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseFilesTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Site site = Site.file(sandbox, "own");

    private Path legacy(String... changes) throws Exception {
        Path file = sandbox.folder("old").resolve("memory.db");
        try (InputStream in = getClass().getResourceAsStream("/legacy/v2.db")) {
            Files.copy(in, file);
        }
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            for (String change : changes) {
                statement.execute(change);
            }
        }
        return file;
    }

    private static Map<String, Integer> contents(Path folder) throws IOException {
        Map<String, Integer> contents = new TreeMap<>();
        for (File file : folder.toFile().listFiles()) {
            contents.put(file.getName(), Arrays.hashCode(Files.readAllBytes(file.toPath())));
        }
        return contents;
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "DROP TABLE memory_search_index", "DELETE FROM memory_closure"})
    void importsTheTypeScriptServersFileWithoutTouchingIt(String change) throws Exception {
        Path file = legacy(change);
        Map<String, Integer> before = contents(file.getParent());

        site.ok("import", file);

        assertThat(contents(file.getParent())).isEqualTo(before);
        Invariants.check(site.server());
        assertThat(site.server()
                        .search("stripe webhook", "remote_url", "git@example.com:acme/shop.git")
                        .titles())
                .startsWith("Stripe webhooks need the raw body");
        assertThat(site.export()).isEqualTo(Site.file(sandbox, "old/memory").export());
        assertThat(site.ok("import", file).out()).contains("Added 0 memories, 0 links and 0 projects; 0 updated");
    }

    @Test
    void keepsRowsThatAShellLeftOdd() throws Exception {
        site.ok(
                "import",
                legacy(
                        "DELETE FROM projects WHERE display_name = 'imgtool'",
                        "UPDATE memory_nodes SET importance = 9, created_at = '2025-05-06 07:08:09', memory_type = 'idea', parent_id = 'gone' WHERE title = 'Naming'"));

        Invariants.check(site.server());
        assertThat(
                        site.server()
                                .sql(
                                        "SELECT json_array(importance, created_at, memory_type) FROM memory_nodes WHERE title = 'Naming'"))
                .containsExactly("[1.0,\"2025-05-06T07:08:09.000Z\",\"fact\"]");
    }

    @Test
    void readsWhatIsStillInTheLog() throws IOException {
        Site.file(sandbox, "live").server().remember("Only in the log", "s");
        Path folder = sandbox.folder("crashed");
        for (String name : List.of("live.db", "live.db-wal")) {
            Files.copy(sandbox.root().resolve(name), folder.resolve(name));
        }
        Map<String, Integer> before = contents(folder);

        site.ok("import", folder.resolve("live.db"));

        assertThat(site.server().search("log").titles()).containsExactly("Only in the log");
        assertThat(contents(folder)).isEqualTo(before);
    }

    @Test
    void refusesADatabaseThatIsForeignNewerDamagedOrItsOwn() throws Exception {
        Path file = legacy("CREATE TABLE memory_format (version)", "INSERT INTO memory_format VALUES (99)");
        assertThat(site.refusal("import", file)).contains(file + " has format version 99");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 9_000));
        assertThat(site.refusal("import", file)).contains("Nothing was imported", file.toString());
        Files.delete(file);
        assertThat(site.refusal("import", legacy("DROP TABLE memory_nodes"))).contains("not one of memory-mcp-lite");
        site.server().remember("Mine", "s");
        assertThat(site.refusal("import", sandbox.root().resolve("own.db"))).contains("is the database in use");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBackupIsAPrivateDatabaseWithEverythingInIt(boolean remote) throws IOException {
        Site source = Site.of(sandbox, "source", remote);
        String id = source.server().remember("Kept", "first");
        source.server().call("update_memory", "id", id, "summary", "second");
        Path file = sandbox.root().resolve("new/copy.db");

        assertThat(source.ok("backup", file).out().strip()).isEqualTo(file.toString());

        assertThat(file.getParent().toFile().list()).containsExactly("copy.db");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        Site copy = Site.file(sandbox, "new/copy");
        assertThat(copy.export()).isEqualTo(source.export());
        assertThat(copy.server().search("kept").ids()).containsExactly(id);
        Invariants.check(copy.server());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tokensAreInABackupButNotInAnExport(boolean remote) {
        Site source = Site.of(sandbox, "source", remote);
        source.server()
                .execute(
                        "INSERT INTO memory_tokens (id, hash, user_name, role, created_at) VALUES ('t', 'digest', 'member', 'reader', 'now')");

        source.ok("backup", sandbox.root().resolve("copy.db"));

        assertThat(Site.file(sandbox, "copy").server().sql("SELECT hash FROM memory_tokens"))
                .containsExactly("digest");
        assertThat(source.export()).doesNotContain("digest");
    }

    @Test
    void aBackupIsWholeWhileAServerWrites() throws Exception {
        String first = site.server().remember("First", "s");
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() ->
                IntStream.range(0, 100).forEach(n -> site.server().remember("Memory " + n, "s")));
        for (int n = 0; n < 3; n++) {
            site.ok("backup", sandbox.root().resolve("copy" + n + ".db"));
            TestServer copy = Site.file(sandbox, "copy" + n).server();
            Invariants.check(copy);
            assertThat(copy.search("first").ids()).containsExactly(first);
        }
        writer.get();
    }

    @Test
    void aBackupReplacesAFileOnlyWhenForcedAndNeverOneInUse() throws IOException {
        assertThat(site.refusal("backup")).contains("There is no database");
        site.server().remember("Kept", "s");
        Site.file(sandbox, "other").server().remember("Open", "s");
        Path file = Files.writeString(sandbox.root().resolve("copy.db"), "precious");

        assertThat(site.refusal("backup", file)).contains("exists", "--force");
        assertThat(file).hasContent("precious");
        for (String name : List.of("own.db", "own.db-wal", "other.db")) {
            assertThat(site.refusal("backup", "--force", sandbox.root().resolve(name)))
                    .contains("in use");
        }
        site.ok("backup", "--force", file);
        assertThat(Site.file(sandbox, "copy").export()).isEqualTo(site.export());
        assertThat(Path.of(site.ok("backup").out().strip()))
                .hasParent(sandbox.home().resolve(".memory-mcp/backups"))
                .isNotEmptyFile();
    }
}
