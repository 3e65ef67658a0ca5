package memorymcp.store.sqlite;

import java.nio.file.Path;
import memorymcp.store.Database;
import memorymcp.store.DatabaseContract;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends DatabaseContract {
    @TempDir
    Path folder;

    @Override
    protected Database open() {
        return SqliteDatabase.at(folder.resolve("memory.db"));
    }
}
