package memorymcp.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static memorymcp.testing.ToolClient.callLine;
import static memorymcp.testing.ToolClient.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import memorymcp.testing.HranaServer;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ServerProcess;
import memorymcp.testing.ToolClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What only real processes show: signals, several instances, and what editors and clients do to connect. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TeamServerIT {
    /** Past the second for which a stopping Jetty lets a connection be silent. */
    private static final long SLOW_WRITE_MILLIS = 2_000;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void sigtermLetsARequestUnderWayFinish() throws Exception {
        String token = TeamProcess.token(sandbox, "dev1");
        TeamProcess team = TeamProcess.start(sandbox, List.of());
        new Member(team.shop(), token).remember("First", "Before the signal");
        URI url = URI.create(team.shop());
        String save = callLine(1, "remember_fact", "title", "Last", "summary", "During the stop");

        try (Connection rival = DriverManager.getConnection("jdbc:sqlite:" + sandbox.databaseFile());
                Statement lock = rival.createStatement();
                Socket socket = new Socket(url.getHost(), url.getPort())) {
            lock.execute("BEGIN IMMEDIATE");
            String head = "POST /mcp?" + url.getRawQuery() + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                    + token + "\r\nContent-Type: application/json\r\nExpect: 100-continue\r\nContent-Length: "
                    + save.length() + "\r\n\r\n";
            BufferedReader reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            socket.getOutputStream().write(head.getBytes(UTF_8));
            assertThat(reply.readLine()).isEqualTo("HTTP/1.1 100 Continue");
            socket.getOutputStream().write(save.getBytes(UTF_8));

            // Unlike the process's own destroy(), this leaves its streams open.
            team.server().process().toHandle().destroy();
            while (isListening(url)) {
                Thread.sleep(20);
            }
            Thread.sleep(SLOW_WRITE_MILLIS);
            lock.execute("ROLLBACK");

            assertThat(String.join("\n", reply.lines().toList())).contains("HTTP/1.1 200", "memory_id");
        }
        assertThat(team.server().process().waitFor()).isEqualTo(143);
        assertThat(team.server().receive()).isNull();
        assertThat(team.server().stderr()).contains("Stopped.").doesNotContain("Exception", "cut off", "SLF4J", token);
        assertThat(sandbox.start().sql("SELECT title FROM memory_nodes WHERE level = 'atomic'"))
                .containsExactlyInAnyOrder("First", "Last");
    }

    private static boolean isListening(URI url) {
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    @Test
    void twoInstancesOnOneLibsqlDatabaseStandInForEachOther() throws Exception {
        HranaServer database =
                sandbox.closeLater(HranaServer.start(sandbox.root().resolve("remote.db")));
        Object[] remote = {"MEMORY_DB_PATH", database.url(), "MEMORY_DB_AUTH_TOKEN", HranaServer.READ_WRITE_TOKEN};
        TeamProcess one = TeamProcess.start(sandbox, List.of(), remote);
        TeamProcess other = TeamProcess.start(sandbox, List.of(), remote);
        String token = TeamProcess.token(sandbox, "dev1", remote);
        Member onOne = new Member(one.shop(), token);
        Member onOther = new Member(other.shop(), token);

        assertThat(onOther.search("webhooks").ids()).isEmpty();
        String id = onOne.remember("Webhooks arrive twice", "Deduplicate them");
        String task = onOne.call("upsert_task_summary", "title", "Checkout", "summary", "Begun")
                .text("/task_id");
        one.server().close();
        assertThat(onOther.search("webhooks").ids()).containsExactly(id);
        assertThat(onOther.call("get_task_summary").text("/task_id")).isEqualTo(task);

        new ServerProcess(sandbox.launcher(List.of("token", "revoke", "--user", "dev1"), remote)).finish();
        onOther.ping().isRefusal(401, "revoked");
    }

    @Test
    void theEntryThatSetupWritesReachesTheServer() throws Exception {
        String token = TeamProcess.token(sandbox, "dev1");
        TeamProcess team = TeamProcess.start(sandbox, List.of());
        new ServerProcess(sandbox.launcher(List.of("setup", "cursor", "--url", team.shop()))).finish();

        JsonNode entry = ToolClient.JSON
                .readTree(Files.readString(sandbox.home().resolve(".cursor/mcp.json")))
                .at("/mcpServers/memory-mcp-lite");
        String authorization = entry.at("/headers/Authorization").asString().replace("${env:MEMORY_TEAM_TOKEN}", token);
        Member.Answer saved = new Member(entry.get("url").asString(), null)
                .post(
                        callLine(1, "remember_fact", "title", "Shared", "summary", "From an editor"),
                        "Authorization",
                        authorization);

        assertThat(new Member(team.shop(), TeamProcess.token(sandbox, "dev2"))
                        .search("shared")
                        .ids())
                .containsExactly(saved.at("/result/structuredContent/memory_id").asString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "2026-07-28"})
    void theTypeScriptClientsFindTheIssuerAndSignIn(String era) throws Exception {
        Issuer issuer = sandbox.closeLater(new Issuer());
        TeamProcess team = TeamProcess.start(sandbox, List.of("--oidc-issuer", issuer.url()));
        ServerProcess client = team.typeScriptClient(sandbox, era, "ISSUER", issuer.url());

        client.send(object("name", "remember_fact", "arguments", object("title", "T", "summary", "S"))
                .toString());
        String id = ToolClient.JSON
                .readTree(client.finish().get(0))
                .at("/structuredContent/memory_id")
                .asString();

        assertThat(sandbox.start().detail(id).text("/memory/author")).isEqualTo("oidc:robot");
    }
}
