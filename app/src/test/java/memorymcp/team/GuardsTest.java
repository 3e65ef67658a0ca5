package memorymcp.team;

import static memorymcp.team.Member.PING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import memorymcp.team.Member.Answer;
import memorymcp.testing.HranaServer;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ToolClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardsTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Team team = Team.in(sandbox);

    @Test
    void everyRequestNeedsAToken() {
        String token = team.serve().token("dev1", "reader");

        Answer anonymous = new Member(team.endpoint() + "?access_token=" + token, null).ping();
        anonymous.isRefusal(401, "Authorization: Bearer");
        assertThat(anonymous.header("WWW-Authenticate")).isEqualTo("Bearer realm=\"memory-mcp-lite\"");
        team.bearing(null).ping("Authorization", "Basic " + token).isRefusal(401, "Bearer");
        team.bearing("${MEMORY_TEAM_TOKEN}").ping().isRefusal(401, "MEMORY_TEAM_TOKEN is set");
        assertThat(team.bearing(null).ping("Authorization", "bearer  " + token).status())
                .isEqualTo(200);
        assertThat(team.bearing(token).ping().status()).isEqualTo(200);

        Answer otherCase = team.bearing(token.toLowerCase(Locale.ROOT)).ping();
        otherCase.isRefusal(401, "not known");
        assertThat(otherCase.header("WWW-Authenticate")).endsWith("error=\"invalid_token\"");
    }

    @Test
    void onLoopbackOnlyLoopbackNamesAndPagesAreServed() throws IOException {
        Member dev1 = team.serve().member("dev1", "reader");

        assertThat(dev1.raw("POST /mcp", "Host: LOCALHOST:1")).startsWith("HTTP/1.1 200");
        assertThat(dev1.raw("POST /mcp", "Host: rebound.example"))
                .startsWith("HTTP/1.1 403")
                .contains("--public-url");
        assertThat(dev1.raw("POST /mcp", "Host: 127.0.0.1.example")).startsWith("HTTP/1.1 403");
        assertThat(dev1.raw("GET /healthz", "Host: balancer.example")).startsWith("HTTP/1.1 200");
        assertThat(dev1.ping("Origin", "http://localhost:6274").status()).isEqualTo(200);
        for (String origin : List.of(
                "https://other.example", "null", "http://localhost.example", "http://localhost@other.example", "")) {
            dev1.ping("Origin", origin).isRefusal(403, "Origin");
        }
    }

    @Test
    void aPublicUrlNamesTheOneHostAndOrigin() throws IOException {
        Member dev1 = team.serve("--behind-proxy", "--public-url", "https://memory.example.com")
                .member("dev1", "reader");

        assertThat(dev1.raw("POST /mcp", "Host: memory.example.com", "Origin: https://memory.example.com:443"))
                .startsWith("HTTP/1.1 200");
        assertThat(dev1.raw("POST /mcp", "Host: other.example.com")).startsWith("HTTP/1.1 403");
        dev1.ping("Origin", "http://memory.example.com").isRefusal(403, "Origin");
    }

    @Test
    void eachUserHasARateWhateverTheirTokens() {
        Member dev1 = team.serve("--rate-limit", "4").member("dev1", "reader");
        assertThat(dev1.ping().status()).isEqualTo(200);
        assertThat(dev1.post("[" + String.join(",", PING, PING, PING) + "]").status())
                .isEqualTo(200);

        Answer limited = team.member("Dev1", "writer").ping();
        limited.isRefusal(429, "4 requests a minute");
        assertThat(limited.header("Retry-After")).isEqualTo("15");
        assertThat(team.member("dev2", "reader").ping().status()).isEqualTo(200);
        team.pass(Duration.ofSeconds(15));
        assertThat(List.of(dev1.ping().status(), dev1.ping().status())).containsExactly(200, 429);
    }

    @Test
    void badTokensAreLimitedWithoutLockingOutThoseAtWork() {
        Member dev1 = team.serve().member("dev1", "reader");
        Member mistaken = team.bearing("mml_" + "x".repeat(43));
        assertThat(dev1.ping().status()).isEqualTo(200);
        for (int i = 0; i < 60; i++) {
            mistaken.ping("X-Forwarded-For", "192.0.2." + i).isRefusal(401, "not known");
        }

        mistaken.ping().isRefusal(429, "bad token");
        assertThat(dev1.ping().status()).isEqualTo(200);
        team.pass(Duration.ofSeconds(1));
        mistaken.ping().isRefusal(401, "not known");
    }

    @Test
    void behindAProxyFailuresCountAgainstTheAddressThatItForwards() {
        Member mistaken = team.serve("--behind-proxy").bearing("wrong");
        for (int i = 0; i < 60; i++) {
            mistaken.ping("X-Forwarded-For", "192.0.2." + i + ", 198.51.100.1").isRefusal(401, "not a token");
        }

        mistaken.ping("X-Forwarded-For", "198.51.100.1").isRefusal(429, "bad token");
        mistaken.ping("X-Forwarded-For", "198.51.100.2").isRefusal(401, "not a token");
    }

    @Test
    void anOutageOfTheDatabaseIsNotABadToken() {
        HranaServer database =
                sandbox.closeLater(HranaServer.start(sandbox.root().resolve("remote.db")));
        Team remote = Team.in(
                        sandbox, "MEMORY_DB_PATH", database.url(), "MEMORY_DB_AUTH_TOKEN", HranaServer.READ_WRITE_TOKEN)
                .serve();
        Member dev1 = remote.member("dev1", "reader");
        assertThat(Member.get(remote.url("/healthz")).body()).isEqualTo("{\"status\":\"ok\"}");

        database.goOffline();
        remote.pass(Duration.ofSeconds(1));
        Answer answer = dev1.ping();
        answer.isRefusal(503, "database");
        assertThat(answer.body()).doesNotContain(String.valueOf(database.port()));
        assertThat(answer.header("Retry-After")).isEqualTo("5");
        Member.get(remote.url("/healthz")).isRefusal(503, "database");

        database.comeOnline();
        remote.pass(Duration.ofSeconds(1));
        assertThat(dev1.ping().status()).isEqualTo(200);
        assertThat(Member.get(remote.url("/healthz")).status()).isEqualTo(200);
    }

    @Test
    void theAccessLogHoldsNoSecretsTextOrControlCharacters() throws IOException {
        String token = team.serve("--behind-proxy").token("dev1", "writer");
        Member dev1 = new Member(team.endpoint() + "?project=https://me:hunter2@example.com/acme/shop", token);
        dev1.remember("Zanzibar", "Private words");
        dev1.post(ToolClient.requestLine(1, "x\nforged \u001b[2J line", ToolClient.object()));
        dev1.raw("POST /mcp", "Host: localhost", "X-Forwarded-For: a b\t\u009b2J");
        Member.get(team.url("/" + token));
        team.bearing(token + "x").ping();
        team.stop();

        assertThat(team.log())
                .containsPattern("info: \\S+Z 127.0.0.1 dev1 POST /mcp tools/call:remember_fact 200 \\d+ms\n")
                .contains(" a?b??2J dev1 POST /mcp ping 200 ", " - POST /mcp - 401 ")
                .doesNotContain(token, "hunter2", "Zanzibar", "Private", "forged", "\u001b", "\u009b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --port 80                                                     | 2 | --port needs --http
            --http --host 0.0.0.0                                         | 1 | --behind-proxy
            --http --port 70000                                           | 1 | between 0 and 65535
            --http --rate-limit -1                                        | 1 | negative
            --http --tls-cert cert.pem                                    | 1 | go together
            --http --public-url http://memory.example.com                 | 1 | https://
            --http --oidc-issuer http://login.example.com                 | 1 | https://
            --http --oidc-all-projects                                    | 1 | need --oidc-issuer
            --http --behind-proxy --oidc-issuer https://login.example.com | 1 | needs --public-url
            """)
    void refusesToStartUnsafely(String options, int code, String words) {
        Team.Run run = team.run(("serve " + options).split(" ", -1));

        assertThat(run.code()).isEqualTo(code);
        assertThat(run.err()).contains(words);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void saysWhenThePortIsTaken() {
        String port = String.valueOf(URI.create(team.serve().endpoint()).getPort());

        assertThat(team.run("serve", "--http", "--port", port).err())
                .contains("Cannot listen on 127.0.0.1 port " + port, "--port");
    }
}
