package memorymcp.bench.faults;

import java.io.IOException;
import java.sql.SQLException;

/** One way to mistreat the server. */
interface Scenario {
    String name();

    /** Says what happened, in sentences. A broken promise is a {@link memorymcp.bench.BenchException}. */
    String run(Trial trial) throws IOException, SQLException, InterruptedException;
}
