package memorymcp.store.libsql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import memorymcp.config.Settings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpProxyTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "https://a.db.test|''|true",
                "https://a.db.test|*|false",
                "https://a.db.test|other.test, DB.test|false",
                "https://a.db.test|.db.test|false",
                "https://a.db.test|*.db.test|false",
                "https://a.db.test|a.db.test:443|false",
                "https://a.db.test|a.db.test:8080|true",
                "https://mydb.test|db.test|true",
                "https://[2001:db8::1]|2001:db8::1|false",
                "https://localhost:8080|''|false",
                "https://127.0.0.1:8080|''|false",
                "http://a.db.test|''|false"
            })
    void noProxyAndLoopbackAreReachedDirectly(URI target, String exempt, boolean proxied) throws Failure {
        for (String name : List.of("NO_PROXY", "no_proxy")) {
            Settings settings = new Settings(Map.of("HTTPS_PROXY", "proxy.test:3128", name, exempt), Path.of(""));

            assertThat(HttpProxy.choose(target, settings, null).isPresent()).isEqualTo(proxied);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"socks5://me:hunter2@proxy.test", "http://me:hunter2 @proxy.test", "me:hunter2@proxy.test:99999"
            })
    void anUnusableProxyIsNamedWithoutItsPassword(String value) {
        Settings settings = new Settings(Map.of("https_proxy", value), Path.of(""));

        assertThatThrownBy(() -> HttpProxy.choose(URI.create("https://db.test"), settings, null))
                .hasMessageStartingWith("https_proxy is not an HTTP proxy")
                .hasMessageNotContaining("hunter2");
    }
}
