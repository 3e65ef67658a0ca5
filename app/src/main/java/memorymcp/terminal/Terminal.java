package memorymcp.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import memorymcp.config.Settings;

/**
 * A command's three streams. Results go to {@code out}; everything else goes to {@code err}.
 *
 * @param interactive a person can answer a question on {@code in}
 * @param colour {@code out} is a terminal, and {@code NO_COLOR} is unset
 * @param showsProgress {@code err} is a terminal
 */
public record Terminal(
        InputStream in, PrintStream out, PrintStream err, boolean interactive, boolean colour, boolean showsProgress) {
    public static Terminal ofThisProcess(Settings settings, PrintStream err) {
        boolean plain = settings.variable("TERM").orElse("").equals("dumb");
        return new Terminal(
                System.in,
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8),
                err,
                isTerminal(0),
                isTerminal(1) && !plain && settings.variable("NO_COLOR").isEmpty(),
                isTerminal(2) && !plain);
    }

    /** A bar for long work; {@code total} is 0 when it is not known. */
    public ProgressBar progress(String label, long total) {
        return new ProgressBar(showsProgress ? err : null, label, total);
    }

    /** Java can only tell whether input and output are both terminals; Linux tells of each. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException e) {
            return System.console() != null;
        }
    }
}
