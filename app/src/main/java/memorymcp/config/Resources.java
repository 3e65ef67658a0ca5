package memorymcp.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Text that ships inside the jar. */
public final class Resources {
    private Resources() {}

    /** The resource {@code name}, relative to the package of {@code owner}. */
    public static String text(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The version of this program. */
    public static String version() {
        return text(Resources.class, "version.txt").strip();
    }
}
