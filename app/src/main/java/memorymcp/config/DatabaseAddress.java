package memorymcp.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a database is, and which setting said so. */
public sealed interface DatabaseAddress {
    /** The name of the setting, or {@code the default}. */
    String setting();

    /** A SQLite file. */
    record LocalFile(Path path, String setting) implements DatabaseAddress {}

    /** A SQLite database that ends with the process. */
    record InMemory(String setting) implements DatabaseAddress {}

    /** A libSQL server. The URL is as the user wrote it, so it may hold a token: never print it. */
    record Remote(String url, @Nullable String token, String setting) implements DatabaseAddress {
        @Override
        public String toString() {
            return "the remote database in " + setting;
        }
    }
}
