package memorymcp.store.libsql;

import static memorymcp.store.Items.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import memorymcp.config.DatabaseAddress;
import memorymcp.store.StorageException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    @ParameterizedTest
    @CsvSource({
        "libsql://db.test, https://db.test/v2/pipeline, libsql://db.test",
        "LIBSQL://db.test/?tls=1, https://db.test/v2/pipeline, libsql://db.test",
        "libsql://db.test:8080?tls=0, http://db.test:8080/v2/pipeline, libsql://db.test:8080",
        "https://db.test/a/b%20c/, https://db.test/a/b%20c/v2/pipeline, https://db.test/a/b%20c",
        "http://[::1]:8080?tls=0, http://[::1]:8080/v2/pipeline, http://[::1]:8080",
        "wss://db.test?authToken=hunter2, https://db.test/v2/pipeline, wss://db.test",
        "ws://127.0.0.1:8080, http://127.0.0.1:8080/v2/pipeline, ws://127.0.0.1:8080"
    })
    void everyFormOfUrlLeadsToItsPipeline(String url, String pipeline, String location) {
        Endpoint endpoint = endpoint(url, null);

        assertThat(endpoint.pipeline()).hasToString(pipeline);
        assertThat(endpoint.location()).isEqualTo(location);
    }

    @Test
    void aTokenInTheUrlOverridesTheSetting() {
        Endpoint endpoint = endpoint("libsql://db.test?tls=1&authToken=a+b%2Fc==", "other");

        assertThat(endpoint.token()).contains("a+b/c==");
        assertThat(endpoint.tokenSetting()).isEqualTo("the authToken parameter of DATABASE_URL");
        assertThat(endpoint("libsql://db.test?authToken=", "other").token()).contains("other");
    }

    @ParameterizedTest
    @CsvSource({
        "libsql://, lacks a host",
        "libsql:hunter2, host name",
        "libsql://db.test hunter2, space",
        "libsql://db.test?authToken=hunter2%, character",
        "libsql://db.test:hunter2, port",
        "libsql://db.test:70000, port",
        "libsql://me:hunter2@db.test, MEMORY_DB_AUTH_TOKEN",
        "libsql://db.test?token=hunter2, only parameters",
        "libsql://db.test?hunter2, only parameters",
        "libsql://db.test?tls=2, only parameters",
        "libsql://db.test#hunter2, fragment",
        "libsql://db.test?tls=0&authToken=hunter2, needs a port",
        "https://db.test?tls=0, contradicts",
        "ws://db.test?tls=1, contradicts",
        "ftp://db.test, scheme"
    })
    void aBadUrlIsRefusedWithoutBeingQuoted(String url, String reason) {
        assertThat(assertFails(() -> endpoint(url, null), Kind.OTHER, "DATABASE_URL", reason))
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2\nmore", "Bearer hunter2", "hunter2…"})
    void aTokenThatCannotBeAHeaderIsRefusedWithoutBeingQuoted(String token) {
        assertThat(assertFails(() -> endpoint("libsql://db.test", token), Kind.OTHER, "MEMORY_DB_AUTH_TOKEN"))
                .hasMessageNotContaining("hunter2");
    }

    private static Endpoint endpoint(String url, String token) {
        return new Endpoint(new DatabaseAddress.Remote(url, token, "DATABASE_URL"));
    }
}
