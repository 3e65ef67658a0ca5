package memorymcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static memorymcp.testing.ToolClient.callLine;
import static memorymcp.testing.ToolClient.object;
import static memorymcp.testing.ToolClient.requestLine;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import memorymcp.memory.Limits;
import memorymcp.testing.Fixtures;
import memorymcp.testing.Repo;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ServerProcess;
import memorymcp.testing.ToolClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StdioIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private static JsonNode parse(String line) {
        return ToolClient.JSON.readTree(line);
    }

    @Test
    void requestsSentWithoutWaitingTakeEffectInOrderAndAllAreAnsweredAtTheEndOfInput() throws Exception {
        ServerProcess server = sandbox.launch();
        for (int i = 0; i < 200; i++) {
            server.send(callLine(2 * i, "upsert_global_summary", "title", "v" + i, "summary", "x".repeat(2_000)));
            server.send(callLine(2 * i + 1, "get_global_summary"));
        }
        server.sendBytes(requestLine("no line end", "ping", object()).getBytes(UTF_8));

        List<String> replies = server.finish();

        assertThat(replies).hasSize(401);
        for (int i = 0; i < 200; i++) {
            assertThat(parse(replies.get(2 * i + 1))
                            .at("/result/structuredContent/summary/title")
                            .asString())
                    .isEqualTo("v" + i);
        }
        assertThat(server.stderr()).doesNotContain("error");
    }

    @Test
    void badLinesGetErrorsAndTheServerCarriesOn() throws Exception {
        ServerProcess server = sandbox.launch();
        server.send("{not json");
        server.sendBytes(new byte[] {'"', (byte) 0xff, '"', '\n'});
        server.send("{\"method\":\"ping\",\"params\":" + "[".repeat(100_000) + "]".repeat(100_000)
                + ",\"jsonrpc\":\"2.0\",\"id\":\"deep\"}");
        server.send("{\"method\":\"ping\",\"params\":{\"id\":1,\"x\":\"" + "x".repeat(Limits.MESSAGE_BYTES)
                + "\"},\"id\":\"long\"}");
        server.send("{\"id\":\"wide\",\"x\":[" + "{},".repeat(Limits.MESSAGE_VALUES) + "0]}");
        server.send("42");
        server.send("{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}");
        server.send("{\"jsonrpc\":\"1.0\",\"id\":7,\"method\":\"ping\"}");
        server.send("[" + requestLine(8, "ping", object()) + "]");
        server.send("");
        server.send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/whatever\"}");
        server.send("{\"jsonrpc\":\"2.0\",\"id\":9,\"result\":{}}");
        server.send("\uFEFF" + requestLine(new BigInteger("12345678901234567890"), "ping", object()) + "\r");

        assertThat(server.finish().stream()
                        .map(StdioIT::parse)
                        .map(reply -> reply.path("id").asString("-") + " "
                                + reply.at("/error/code").asInt(0)))
                .containsExactly(
                        "- -32700",
                        "- -32700",
                        "deep -32700",
                        "long -32600",
                        "wide -32700",
                        "- -32600",
                        "- -32600",
                        "7 -32600",
                        "- -32600",
                        "12345678901234567890 0");
    }

    @Test
    void theOneRevisionWithBatchesGetsThem() {
        ServerProcess server = sandbox.launch();
        server.request("initialize", ServerProcess.initializeParams("2025-03-26"));

        server.send("[" + requestLine(1, "ping", object())
                + ",{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}," + callLine(2, "get_global_summary")
                + "]");

        assertThat(parse(server.receive())
                        .valueStream()
                        .map(reply -> reply.get("id").asInt()))
                .containsExactly(1, 2);

        server.send("[" + (requestLine(3, "tools/list", object()) + ",").repeat(100) + requestLine(4, "ping", object())
                + "]");

        assertThat(parse(server.receive()).at("/error/message").asString()).contains("1 to 100 messages");
    }

    @Test
    void textAndPathsAreUtf8WhateverTheLocale() {
        Repo repo = sandbox.repo("プロジェクト é").write("認証.md", "x");
        ServerProcess server =
                sandbox.launch("LANG", "C", "LC_ALL", "C", "MEMORY_DB_PATH", sandbox.root() + "/記憶/é.db");

        String id = server.remember("認証 🚀", "Größe", "workspace_path", repo.path(), "files", "認証.md:1");

        assertThat(server.search("認証", "workspace_path", repo.path()).titles()).containsExactly("認証 🚀");
        assertThat(server.detail(id).each("/memory/files", "state")).containsExactly("fresh");
        assertThat(sandbox.root().resolve("記憶/é.db")).exists();
    }

    @Test
    void theServerExitsWhenItsClientStopsReading() throws Exception {
        ServerProcess server = sandbox.launch();
        server.call("get_global_summary");

        server.process().getInputStream().close();
        server.send(requestLine(1, "ping", object()));

        assertThat(server.process().waitFor()).isZero();
    }

    @Test
    void theTypeScriptServersFileOpensInPlace() {
        Fixtures.copy("legacy/v2.db", sandbox.databaseFile());

        Fixtures.assertLegacyValues(sandbox.launch());
    }
}
