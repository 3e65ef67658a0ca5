package memorymcp.bench.faults;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A database as another program sees it. */
public record SqliteFile(Path path) {
    public Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + path);
    }

    /** The value of an SQL expression. */
    long number(String expression) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT " + expression)) {
            result.next();
            return result.getLong(1);
        }
    }

    File log() {
        return new File(path + "-wal");
    }

    /** Opening a file recovers it, so what a kill left is examined in a copy. */
    SqliteFile copyInto(Path folder) throws IOException {
        Path copy = folder.resolve(path.getFileName());
        for (String suffix : List.of("", "-wal", "-journal")) {
            if (Files.exists(Path.of(path + suffix))) {
                Files.copy(Path.of(path + suffix), Path.of(copy + suffix));
            }
        }
        return new SqliteFile(copy);
    }

    /** The files beside it whose names go on from its own with {@code prefix}. */
    List<File> companions(String prefix) {
        File[] files = path.resolveSibling("")
                .toFile()
                .listFiles((folder, name) -> name.startsWith(path.getFileName() + prefix));
        return files == null ? List.of() : List.of(files);
    }
}
