package memorymcp.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** One subcommand of {@code bench/run}. */
public interface Benchmark {
    String name();

    /** Its arguments and what it measures, on one line. */
    String help();

    void run(List<String> arguments, List<String> serverCommand, PrintStream out) throws IOException;
}
