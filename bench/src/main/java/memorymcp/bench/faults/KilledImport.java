package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Kills {@code import} while it adds a large file to a database in use, and runs it again as a user would. */
final class KilledImport implements Scenario {
    private static final String IMPORTED = "count(*) FROM memory_nodes WHERE source = 'bench'";

    @Override
    public String name() {
        return "import";
    }

    @Override
    public String run(Trial trial) throws IOException, SQLException, InterruptedException {
        trial.saveSome(200);
        Path input = trial.sandbox.root().resolve("old.db");
        LegacyFile.write(input, LegacyFile.LARGE, trial);
        String kills = Interruptions.untilDone(
                trial,
                trial.program("import", input.toString()),
                copy -> copy.number(IMPORTED) < LegacyFile.LARGE ? "while adding memories" : KilledReindex.stage(copy));
        long imported = new SqliteFile(trial.sandbox.database()).number(IMPORTED);
        require(imported == LegacyFile.LARGE, "The imports added " + imported + " of " + LegacyFile.LARGE + ".");
        return kills + " Nothing was added twice.";
    }
}
