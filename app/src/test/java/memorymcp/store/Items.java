package memorymcp.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import memorymcp.store.Database.Outcome;
import memorymcp.store.Database.Transaction;

/** A small table for tests of a {@link Database}, and the check that they all make of a failure. */
public final class Items {
    public static final Sql CREATE = Sql.of("CREATE TABLE items (name TEXT NOT NULL UNIQUE, value)");
    public static final Sql NAMES = Sql.of("SELECT name FROM items ORDER BY name");

    private Items() {}

    public static void create(Database database) {
        database.write(Transaction.of(List.of(CREATE)));
    }

    public static Sql insert(String name) {
        return Sql.of("INSERT INTO items VALUES (?, NULL)", name);
    }

    /** Inserts one item and reads all names back. */
    public static Outcome save(Database database, String name) {
        return database.write(new Transaction(List.of(insert(name)), List.of(NAMES), false));
    }

    public static List<String> names(Database database) {
        return names(database.read(List.of(NAMES)).get(0));
    }

    public static List<String> names(List<Row> rows) {
        return rows.stream().map(row -> row.text("name")).toList();
    }

    public static StorageException assertFails(Runnable call, StorageException.Kind kind, String... phrases) {
        StorageException thrown = assertThrows(StorageException.class, call::run);
        assertThat(thrown.getMessage()).contains(phrases);
        assertThat(thrown.kind()).as(thrown.getMessage()).isEqualTo(kind);
        return thrown;
    }
}
