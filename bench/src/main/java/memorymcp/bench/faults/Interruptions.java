package memorymcp.bench.faults;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import memorymcp.bench.Sandbox;

/**
 * Kills a command again and again, each time longer after its first write, until it finishes. The short early waits
 * hit its short first stages, and the long ones the rest.
 */
final class Interruptions {
    private static final double GROWTH = 1.5;

    /** How far the work had come, judged from a copy of the file that a kill left. */
    interface Stage {
        String of(SqliteFile copy) throws SQLException;
    }

    private Interruptions() {}

    /** Says how many kills fell in each stage. {@code doctor} must be content after each. */
    static String untilDone(Trial trial, ProcessBuilder command, Stage stage)
            throws IOException, SQLException, InterruptedException {
        SqliteFile database = new SqliteFile(trial.sandbox.database());
        Path log = trial.sandbox.root().resolve("interrupted.log");
        command.redirectErrorStream(true).redirectOutput(log.toFile());
        Map<String, Integer> kills = new LinkedHashMap<>();
        for (double millis = 4; ; millis *= GROWTH) {
            require(millis < Trial.PATIENCE.toMillis(), command.command() + " never finished.");
            Set<String> before = written(database);
            Process process = command.start();
            try {
                long start = System.nanoTime();
                while (before.containsAll(written(database)) && !process.waitFor(1, TimeUnit.MILLISECONDS)) {
                    require(Trial.since(start).compareTo(Trial.PATIENCE) < 0, command.command() + " wrote nothing.");
                }
                if (process.waitFor((long) (millis * trial.random.nextDouble(1, GROWTH)), TimeUnit.MILLISECONDS)) {
                    require(process.exitValue() == 0, command.command() + " failed: " + Files.readString(log));
                    break;
                }
            } finally {
                process.destroyForcibly().waitFor();
            }
            try (Sandbox scratch = new Sandbox()) {
                SqliteFile copy = database.copyInto(scratch.root());
                kills.merge(stage.of(copy), 1, Integer::sum);
                trial.askDoctor(copy.path());
            }
        }
        require(!kills.isEmpty(), command.command() + " finished before it could be killed.");
        return kills.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .collect(joining(", ", "Kills: ", "."));
    }

    /** A reader, too, creates an empty log and touches the shared memory file. */
    private static Set<String> written(SqliteFile database) {
        return database.companions("").stream()
                .filter(file -> file.length() > 0 && !file.getName().endsWith("-shm"))
                .map(file -> file + " " + file.length() + " " + file.lastModified())
                .collect(toSet());
    }
}
