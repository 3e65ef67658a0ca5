package memorymcp.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the targets share. Any exception that leaves a target is a finding. */
public final class Fuzzing {
    /** Inside the scratch folder that {@code bench/fuzz/run} removes. */
    public static final Path FOLDER = temporaryFolder();

    /** An input as two texts: its first line, and the rest. */
    public record Parts(String first, String rest) {
        public static Parts of(byte[] input) {
            String[] parts = text(input).split("\n", 2);
            return new Parts(parts[0], parts.length > 1 ? parts[1] : "");
        }
    }

    private Fuzzing() {}

    public static String text(byte[] input) {
        return new String(input, UTF_8);
    }

    public static Path file(String name, byte[] contents) throws IOException {
        return Files.write(FOLDER.resolve(name), contents);
    }

    public static void check(boolean holds, String property) {
        if (!holds) {
            throw new AssertionError("It should hold that " + property);
        }
    }

    public static void checkEqual(@Nullable Object one, @Nullable Object other, String property) {
        if (!Objects.equals(one, other)) {
            check(false, property + ", but\n" + one + "\nis not\n" + other);
        }
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("fuzz").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
