package memorymcp.bench.faults;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;

/** A file that the TypeScript server wrote, grown with more rows like its own. */
final class LegacyFile {
    static final int LARGE = 20_000;

    private LegacyFile() {}

    /** Enters each added memory in the ledger, and returns the last. */
    static Note write(Path file, int memories, Trial trial) throws IOException, SQLException {
        try (InputStream fixture = requireNonNull(LegacyFile.class.getResourceAsStream("/legacy/v2.db"))) {
            Files.copy(fixture, file);
        }
        Note note = Note.random(trial.random);
        try (Connection connection = new SqliteFile(file).connect();
                Statement statement = connection.createStatement();
                PreparedStatement insert = connection.prepareStatement("""
                        INSERT INTO memory_nodes (id, project_id, level, memory_type, title, summary, content, source,
                          created_at, updated_at)
                        SELECT ?, id, 'atomic', 'fact', ?, ?, ?, 'bench', created_at, updated_at FROM projects
                        WHERE id <> '__global__' ORDER BY id LIMIT 1 OFFSET ?""")) {
            connection.setAutoCommit(false);
            for (int i = 0; i < memories; i++) {
                String id = "mem_" + HexFormat.of().toHexDigits(trial.random.nextLong());
                note = Note.random(trial.random);
                insert.setString(1, id);
                insert.setString(2, note.title());
                insert.setString(3, note.summary());
                insert.setString(4, note.content());
                insert.setInt(5, i % 3);
                insert.executeUpdate();
                trial.ledger.expect(id, note);
            }
            statement.execute("INSERT INTO memory_closure SELECT id, id, 0 FROM memory_nodes WHERE source = 'bench'");
            statement.execute(
                    "INSERT INTO memory_search_index SELECT id, title, summary, content FROM memory_nodes WHERE source = 'bench'");
            connection.commit();
        }
        return note;
    }
}
