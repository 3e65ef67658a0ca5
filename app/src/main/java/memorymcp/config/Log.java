package memorymcp.config;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import memorymcp.memory.Named;
import memorymcp.memory.Secrets;
import memorymcp.memory.Texts;

/** One-line messages on stderr, filtered by {@code LOG_LEVEL}. Never pass it the text of a memory. */
public final class Log {
    /** The least severe kind of message that is printed. */
    public enum Threshold implements Named {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    private final PrintStream stderr;
    private final Threshold threshold;

    public Log(PrintStream stderr, Threshold threshold) {
        this.stderr = stderr;
        this.threshold = threshold;
    }

    public void debug(String message) {
        print(Threshold.DEBUG, message);
    }

    public void info(String message) {
        print(Threshold.INFO, message);
    }

    public void warn(String message) {
        print(Threshold.WARN, message);
    }

    public void error(String message) {
        print(Threshold.ERROR, message);
    }

    /** Logs a fault of our own and returns what to tell the caller. Its trace is printed at {@code debug} only. */
    public String internalError(Throwable fault) {
        String message = "Internal error (" + fault.getClass().getSimpleName()
                + "). Try again; if it repeats, run with LOG_LEVEL=debug and report what stderr shows.";
        error(message);
        if (threshold == Threshold.DEBUG) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            debug(trace.toString());
        }
        return message;
    }

    private void print(Threshold severity, String message) {
        if (severity.compareTo(threshold) >= 0) {
            stderr.println("memory-mcp-lite: " + severity.wire() + ": "
                    + Texts.printable(Secrets.mask(message).text()));
        }
    }
}
