package memorymcp.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import memorymcp.config.DatabaseAddress;
import memorymcp.config.Settings;
import memorymcp.memory.Ids;
import memorymcp.store.Database;
import memorymcp.store.Query;
import memorymcp.store.Row;
import memorymcp.store.Sql;
import memorymcp.store.libsql.LibsqlDatabase;

/**
 * An empty remote database for one test: a {@link HranaServer}, or the server in {@code MEMORY_TEST_LIBSQL_URL} with
 * the token in {@code MEMORY_TEST_LIBSQL_TOKEN}.
 *
 * <p><b>Destructive:</b> that server's database is emptied at each start, so name a scratch database only. One that
 * holds anything is refused unless this class marked it while it was empty.
 */
public final class RemoteBackend implements AutoCloseable {
    private static final String URL_SETTING = "MEMORY_TEST_LIBSQL_URL";

    /** A view, because a table would make the database look like another program's. */
    private static final String MARKER = "memory_test_scratch";

    private final HranaServer server;
    private final String url;
    private final String token;
    private final Settings settings;

    private RemoteBackend(HranaServer server, String url, String token, Settings settings) {
        this.server = server;
        this.url = url;
        this.token = token;
        this.settings = settings;
    }

    public static RemoteBackend start(Path scratchFolder) {
        return start(scratchFolder, Settings.ofThisProcess());
    }

    public static RemoteBackend start(Path scratchFolder, Settings settings) {
        Optional<String> url = settings.variable(URL_SETTING);
        if (url.isEmpty()) {
            HranaServer server = HranaServer.start(scratchFolder.resolve("remote-" + Ids.randomHex() + ".db"));
            return new RemoteBackend(server, server.url(), HranaServer.READ_WRITE_TOKEN, settings);
        }
        RemoteBackend backend = new RemoteBackend(
                null, url.get(), settings.variable("MEMORY_TEST_LIBSQL_TOKEN").orElse(""), settings);
        try (Database database = backend.open()) {
            empty(database);
        }
        return backend;
    }

    public String url() {
        return url;
    }

    /** Empty for a server that needs none. */
    public String token() {
        return token;
    }

    /** A new client, which the caller closes. */
    public Database open() {
        return LibsqlDatabase.open(
                new DatabaseAddress.Remote(url, token.isEmpty() ? null : token, "MEMORY_DB_PATH"), settings);
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
        }
    }

    private static void empty(Database database) {
        // Virtual tables go before their shadow tables, and later tables before those that they refer to.
        List<Row> objects = database.read(Query.list(Sql.of("""
                SELECT type, name FROM sqlite_master
                WHERE type <> 'index' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'libsql_*'
                ORDER BY type = 'table', sql NOT LIKE 'CREATE VIRTUAL%', rowid DESC"""), row -> row));
        if (!objects.isEmpty()
                && objects.stream().noneMatch(row -> row.text("name").equals(MARKER))) {
            throw new IllegalStateException(database.location() + " holds tables that the tests did not make, so it was"
                    + " left as it is. Set " + URL_SETTING + " to an empty scratch database.");
        }
        List<Sql> statements = new ArrayList<>();
        statements.add(Sql.of("CREATE VIEW IF NOT EXISTS " + MARKER + " AS SELECT 1 AS disposable"));
        for (Row object : objects) {
            String name = object.text("name");
            if (!name.equals(MARKER) && !name.equals("memory_receipts")) {
                statements.add(new Sql(
                        "DROP " + object.text("type") + " IF EXISTS \"" + name.replace("\"", "\"\"") + '"', List.of()));
            }
        }
        if (!database.write(Database.Transaction.of(statements)).committed()) {
            throw new IllegalStateException("A constraint kept " + database.location() + " from being emptied.");
        }
    }
}
