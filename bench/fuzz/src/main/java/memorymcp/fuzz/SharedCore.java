package memorymcp.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.Map;
import memorymcp.app.Core;
import memorymcp.config.Settings;

/** The product on a database in memory. Making one costs more than most inputs do, so a run of inputs shares it. */
public final class SharedCore {
    private static final int INPUTS_PER_DATABASE = 200;

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private Core core = create();
    private int inputs;

    public Core forNextInput() {
        if (++inputs % INPUTS_PER_DATABASE == 0) {
            core.close();
            core = create();
        }
        log.reset();
        return core;
    }

    /** The product catches its own faults and logs them. Here a failed statement is such a fault too. */
    public void checkNoFault(String shownToUser) {
        String logged = log.toString(UTF_8);
        Fuzzing.check(!logged.contains("error: "), "no input is an internal error: " + logged);
        Fuzzing.check(
                !shownToUser.contains("Run `memory-mcp-lite doctor"),
                "no input makes a statement fail: " + shownToUser);
    }

    private Core create() {
        String folder = Fuzzing.FOLDER.toString();
        Settings settings = new Settings(
                Map.of("HOME", folder, "MEMORY_WORKSPACE", folder, "MEMORY_DB_PATH", ":memory:", "LOG_LEVEL", "debug"),
                Fuzzing.FOLDER);
        return new Core(settings, Clock.systemUTC(), settings.log(new PrintStream(log, true, UTF_8)));
    }
}
