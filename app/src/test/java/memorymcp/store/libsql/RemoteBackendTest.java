package memorymcp.store.libsql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.util.Map;
import memorymcp.config.Settings;
import memorymcp.store.Database;
import memorymcp.store.Items;
import memorymcp.store.Migrations;
import memorymcp.testing.HranaServer;
import memorymcp.testing.RemoteBackend;
import org.junit.jupiter.api.Test;

/** The helper that empties a server for the tests must never empty a real one. */
class RemoteBackendTest extends ServerFixture {
    @Test
    void aDatabaseWithTablesOfItsOwnIsLeftAlone() {
        Items.save(database, "precious");

        assertThatThrownBy(() -> startOn(server)).hasMessageContaining("left as it is");
        assertThat(Items.names(database)).containsExactly("precious");
    }

    @Test
    void aDatabaseThatWasEmptyAtFirstIsEmptiedEachTime() {
        try (HranaServer scratch = HranaServer.start(folder.resolve("scratch.db"))) {
            for (int round = 0; round < 2; round++) {
                try (RemoteBackend backend = startOn(scratch);
                        Database client = backend.open()) {
                    assertThat(Migrations.inspect(client).tables()).isEmpty();
                    Migrations.apply(client, Clock.systemUTC());
                }
            }
        }
    }

    private RemoteBackend startOn(HranaServer target) {
        Map<String, String> environment = Map.of(
                "MEMORY_TEST_LIBSQL_URL", target.url(), "MEMORY_TEST_LIBSQL_TOKEN", HranaServer.READ_WRITE_TOKEN);
        return RemoteBackend.start(folder, new Settings(environment, folder));
    }
}
