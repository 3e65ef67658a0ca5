package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import memorymcp.bench.Answer;
import memorymcp.bench.McpServer;

/** Another program keeps a write transaction open for a minute. */
final class HeldLock implements Scenario {
    private static final Duration HELD = Duration.ofMinutes(1);

    /** The server waits ten seconds. */
    private static final Duration LONGEST_REFUSAL = Duration.ofSeconds(15);

    private static final Duration LONGEST_READ = Duration.ofSeconds(5);

    @Override
    public String name() {
        return "lock";
    }

    @Override
    public String run(Trial trial) throws IOException, SQLException {
        Note known = trial.saveSome(100);
        int refusals = 0;
        long slowestRefusal = 0;
        long slowestRead = 0;
        try (McpServer server = trial.start();
                Connection other = new SqliteFile(trial.sandbox.database()).connect();
                Statement statement = other.createStatement()) {
            require(Ledger.finds(server, known), "A search does not find " + known.title() + ".");
            statement.execute("BEGIN IMMEDIATE");
            statement.execute("UPDATE memory_nodes SET title = 'never committed'");
            for (long locked = System.nanoTime(); Trial.since(locked).compareTo(HELD) < 0; refusals++) {
                long start = System.nanoTime();
                Answer answer = trial.ledger.save(server, Note.random(trial.random));
                slowestRefusal = Math.max(slowestRefusal, Trial.since(start).toMillis());
                require(answer.isRefusal() && answer.text().contains("is locked"), "A save got: " + answer.text());
                slowestRead = Math.max(slowestRead, timeReads(trial, server, known));
                try (McpServer newcomer = trial.start()) {
                    slowestRead = Math.max(slowestRead, timeReads(trial, newcomer, known));
                }
            }
            statement.execute("ROLLBACK");
            trial.ledger.save(server, Note.random(trial.random)).accepted();
        }
        require(slowestRefusal < LONGEST_REFUSAL.toMillis(), "A refusal took " + slowestRefusal + " ms.");
        require(slowestRead < LONGEST_READ.toMillis(), "Reads took " + slowestRead + " ms.");
        return String.format(
                Locale.ROOT,
                "%d saves were refused, each within %.1f s. Reads, also by new servers, took at most %.1f s."
                        + " The same server saved afterwards.",
                refusals,
                slowestRefusal / 1e3,
                slowestRead / 1e3);
    }

    private static long timeReads(Trial trial, McpServer server, Note known) throws IOException {
        long start = System.nanoTime();
        server.ask("get_project_summary", Map.of("workspace_path", trial.workspace))
                .accepted();
        require(Ledger.finds(server, known), "A search under the lock does not find " + known.title() + ".");
        return Trial.since(start).toMillis();
    }
}
