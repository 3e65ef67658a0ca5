package memorymcp.bench.faults;

import java.io.IOException;
import java.sql.SQLException;

/** Kills {@code reindex} on a large database. */
final class KilledReindex implements Scenario {
    @Override
    public String name() {
        return "reindex";
    }

    @Override
    public String run(Trial trial) throws IOException, SQLException, InterruptedException {
        LegacyFile.write(trial.sandbox.database(), LegacyFile.LARGE, trial);
        trial.saveSome(200);
        Trial.Exit first = trial.run(trial.program("reindex"));
        Trial.require(first.status() == 0, "reindex failed: " + first.output());
        return Interruptions.untilDone(trial, trial.program("reindex"), KilledReindex::stage);
    }

    static String stage(SqliteFile file) throws SQLException {
        return file.number("count(*) FROM memory_search_queue") > 0 ? "while indexing" : "with the index whole";
    }
}
