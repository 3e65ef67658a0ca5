package memorymcp;

import static java.util.Objects.requireNonNull;
import static memorymcp.OfficialClientsIT.useEveryTool;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import java.util.List;
import java.util.Map;
import memorymcp.json.Json;
import memorymcp.team.TeamProcess;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ServerProcess;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link OfficialClientsIT} against a team server. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OfficialHttpClientsIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private String token;
    private TeamProcess team;

    @BeforeEach
    void serve() throws Exception {
        token = TeamProcess.token(sandbox, "dev1");
        team = TeamProcess.start(sandbox, List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"})
    void theJavaClientWithAHandshake(String version) {
        HttpClientStreamableHttpTransport transport = HttpClientStreamableHttpTransport.builder(team.endpoint())
                .endpoint(team.shop())
                .supportedProtocolVersions(List.of(version))
                .httpRequestCustomizer(
                        (request, verb, url, body, context) -> request.header("Authorization", "Bearer " + token))
                .build();
        OfficialClientsIT.shakeHandsAndUseEveryTool(transport, version);
    }

    @Test
    void theJavaClientOf2026() {
        HttpClientMcpTransport transport = HttpClientMcpTransport.builder(team.shop())
                .requestCustomizer(McpHttpRequestCustomizer.fromSync(
                        (request, headers, context) -> headers.set("Authorization", "Bearer " + token)))
                .build();
        var client = io.modelcontextprotocol.modern.client.McpClient.sync(transport)
                .clientInfo(new io.modelcontextprotocol.modern.McpSchema.Implementation(
                        "test", null, "1", null, null, null))
                .build();
        assertThat(client.discover().instructions()).contains("team server");

        useEveryTool((tool, arguments) ->
                client.tool(tool).arguments(arguments).call().structuredContent());
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "2026-07-28"})
    void theTypeScriptClients(String era) throws Exception {
        ServerProcess relay = team.typeScriptClient(sandbox, era, "MEMORY_TEAM_TOKEN", token);

        useEveryTool((tool, arguments) -> {
            relay.send(Json.write(Map.of("name", tool, "arguments", arguments)));
            return Json.parseObject(requireNonNull(relay.receive(), relay::stderr))
                    .get("structuredContent");
        });
        relay.send(Json.write(
                Map.of("name", "get_project_summary", "arguments", Map.of("remote_url", "example.com/a/b"))));

        assertThat(relay.finish()).singleElement().asString().contains("not granted", "\"isError\":true");
    }
}
