package memorymcp.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    /** Put together here, so that no scanner takes this file for a leak. */
    static Stream<String> tokens() {
        String random = "a1B2c3D4e5".repeat(6);
        return Stream.of(
                "ghp_" + random.substring(0, 36),
                "github_pat_" + random,
                "glpat-" + random.substring(0, 20),
                "AKIA" + "A1B2C3D4E5F6G7H8",
                "xoxb-" + "123456789012-" + random.substring(0, 24),
                "sk_live_" + random.substring(0, 24),
                "sk-ant-" + "api03-" + random,
                "sk-" + random.substring(0, 48),
                "AIza" + random.substring(0, 35),
                "npm_" + random.substring(0, 36),
                "hf_" + random.substring(0, 34),
                "mml_" + random,
                "eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxIn0." + random,
                "-----BEGIN RSA " + "PRIVATE KEY-----\r\n" + random + "\r\n-----END RSA PRIVATE KEY-----",
                "-----BEGIN OPENSSH " + "PRIVATE KEY-----\n" + random + "\n" + random);
    }

    @ParameterizedTest
    @MethodSource("tokens")
    void aTokenIsReplacedAndItsSurroundingsStay(String token) {
        Secrets.Masked masked = Secrets.mask("KEY=" + token + ", 鍵は" + token + "です\\n" + token);

        assertThat(masked.kinds()).hasSize(1);
        String marker = "[REDACTED " + masked.kinds().get(0) + "]";
        assertThat(masked.text()).isEqualTo("KEY=" + marker + ", 鍵は" + marker + "です\\n" + marker);
        assertThat(Secrets.mask(masked.text()).kinds()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "postgres://app:hunter2@db.example.com/x, postgres://app:[REDACTED password]@db.example.com/x",
        "redis://:p@ss@10.0.0.5:6379, redis://:[REDACTED password]@10.0.0.5:6379",
        "https://a:b@localhost.example.com, https://a:[REDACTED password]@localhost.example.com"
    })
    void aPasswordInAUrlIsReplaced(String text, String expected) {
        assertThat(Secrets.mask(text).text()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "da39a3ee5e6b4b0d3255bfef95601890afd80709",
                "123e4567-e89b-12d3-a456-426614174000",
                "postgres://app:$DB_PASSWORD@db.example.com and https://a:${TOKEN}@example.com and x://a:<password>@example.com",
                "postgres://app:dev@localhost:5432/x redis://:dev@127.0.0.1 http://a:b@[::1]/",
                "git@github.com:acme/shop.git https://registry.example.com:443/@scope/pkg https://example.com:8080?to=me@example.com",
                "task-runner-for-the-big-migration-of-2026 and sk-learn",
                "A key file starts with -----BEGIN PRIVATE KEY----- and must never be committed."
            })
    void whatIsNoSecretStays(String text) {
        assertThat(Secrets.mask(text)).isEqualTo(new Secrets.Masked(text, List.of()));
    }

    /** Quadratic work on these would not end within the suite's lifetime; no clock is needed to notice. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "eyJ",
                "eyJaaaaaaaaa.",
                "://a:",
                "://a:b@",
                "sk-",
                "ghp_",
                "-----BEGIN PRIVATE KEY-----",
                "secret_access_key= "
            })
    void aMegabyteOfNearMissesIsHandled(String piece) {
        String text = piece.repeat(Limits.CONTENT / piece.length());

        assertThat(Secrets.mask(text).text()).isNotEmpty();
    }
}
