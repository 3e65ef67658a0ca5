package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Kills a server while it upgrades a large file of the TypeScript server's. */
final class KilledMigration implements Scenario {
    private static final String NODES = "count(*) FROM memory_nodes";
    private static final String IS_UPGRADED = "count(*) FROM sqlite_master WHERE name = 'memory_format'";

    /** A search waits for the index, so the server exits when the whole upgrade is done. */
    private static final String SEARCH = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"search_memory_light","arguments":{"query":"orders"}}}
            """;

    @Override
    public String name() {
        return "migration";
    }

    @Override
    public String run(Trial trial) throws IOException, SQLException, InterruptedException {
        SqliteFile database = new SqliteFile(trial.sandbox.database());
        LegacyFile.write(database.path(), LegacyFile.LARGE, trial);
        long nodes = database.number(NODES);
        Path input = Files.writeString(trial.sandbox.root().resolve("input.jsonl"), SEARCH.repeat(10));

        String kills = Interruptions.untilDone(trial, trial.program().redirectInput(input.toFile()), copy -> {
            if (copy.number(IS_UPGRADED) == 0) {
                return database.companions(".format-0.backup.partial").isEmpty()
                        ? "in the migration's transaction"
                        : "while copying the file aside";
            }
            return copy.number("count(*) FROM memory_pending_nodes") > 0
                    ? "while building the tree"
                    : KilledReindex.stage(copy);
        });

        List<File> copies = database.companions(".");
        require(copies.size() == 1, "The upgrade should leave one copy, but left " + copies + ".");
        SqliteFile backup = new SqliteFile(copies.get(0).toPath());
        require(
                backup.number("integrity_check = 'ok' FROM pragma_integrity_check") == 1
                        && backup.number(NODES) == nodes
                        && backup.number(IS_UPGRADED) == 0,
                "The copy set aside is not the file as it was.");
        return kills + " The copy set aside is whole.";
    }
}
