package memorymcp.store.libsql;

import java.nio.file.Path;
import memorymcp.store.Database;
import memorymcp.store.DatabaseContract;
import memorymcp.testing.RemoteBackend;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class LibsqlContractTest extends DatabaseContract {
    private RemoteBackend backend;

    @BeforeEach
    void start(@TempDir Path folder) {
        backend = RemoteBackend.start(folder);
    }

    @AfterEach
    void stop() {
        backend.close();
    }

    @Override
    protected Database open() {
        return backend.open();
    }
}
