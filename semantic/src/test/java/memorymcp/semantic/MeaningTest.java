package memorymcp.semantic;

import static memorymcp.semantic.Fixture.LOGIN;
import static memorymcp.semantic.Fixture.SIGN_IN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import memorymcp.testing.Needs;
import memorymcp.testing.Reply;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the default model adds to results, and what it must leave as it is. */
@Tag(Sandbox.BOTH_BACKENDS)
class MeaningTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final TestServer server = Fixture.ready(sandbox);

    @Test
    void findsANoteThatSharesNoWordWithTheQuery() {
        Fixture.saveNotes(server);

        Reply found = server.search(SIGN_IN);

        assertThat(found.titles()).containsExactly(LOGIN);
        assertThat(found.warnings()).isEmpty();
        assertThat(sandbox.server().search(SIGN_IN).titles()).isEmpty();
    }

    @Test
    void answersQuestionsInOtherWords() {
        Fixture.saveNotes(server);

        Map.of(
                        "where are database backups kept", "Nightly dumps",
                        "how do customers pay", "Stripe handles billing",
                        "shrinking images", "Thumbnails",
                        "is there a rate limit", "Throttling",
                        "translating the app into other languages", "Localisation")
                .forEach((query, title) ->
                        assertThat(server.search(query).titles()).as(query).startsWith(title));
    }

    @Test
    void aQueryAboutNothingStoredFindsNothing() {
        Fixture.saveNotes(server);

        assertThat(Fixture.OFF_TOPIC)
                .allSatisfy(query -> assertThat(server.search(query).titles()).isEmpty());
    }

    @Test
    void anExactIdentifierBeatsACloserMeaning() {
        server.remember("Fetching a user", "To look up a user record by its id, call findUser with the id.");
        server.remember("Deprecated", "Do not touch getUserById before March.");
        server.remember("Connection refused", "The database connection error means that Postgres is not running.");
        server.remember("Tuesday's incident", "Caused by the proxy.", "content", "The log said ERR_4012 twice.");
        server.remember("Database connection error ERR_4013", "Raised when the database connection fails.");

        assertThat(server.search("getUserById").titles()).startsWith("Deprecated");
        assertThat(server.search("who calls getUserById").titles()).startsWith("Deprecated");
        assertThat(server.search("ERR_4012").titles()).startsWith("Tuesday's incident");
        assertThat(server.search("what is the error ERR_4012").titles()).startsWith("Tuesday's incident");
    }

    @Test
    void everyCaseThatWordsRankFirstStaysFirst() throws IOException {
        JsonObject cases = Json.parseObject(Files.readString(
                Needs.checkout().resolve("app/src/test/resources/memorymcp/search/search-cases.json")));
        JsonObject memories = cases.object("memories").orElseThrow();
        Map<String, String> ids = new HashMap<>();
        for (String name : memories.names()) {
            JsonObject memory = memories.object(name).orElseThrow();
            ids.put(
                    name,
                    server.remember(
                            memory.string("title").orElseThrow(),
                            memory.string("summary").orElseThrow()));
        }

        assertThat(cases.objects("queries"))
                .isNotEmpty()
                .allSatisfy(
                        each -> assertThat(server.search(each.string("query").orElseThrow())
                                        .ids())
                                .startsWith(ids.get(each.string("finds").orElseThrow())));
    }

    @Test
    void languagesThatTheModelDoesNotKnowAreSearchedAsWithoutIt() {
        server.remember("認証の流れ", "ログインにはOAuthを使い、セッションはクッキーに保存する。");
        server.remember("バックアップ", "毎晩三時にデータベースを複製する。");
        server.remember("Развёртывание", "Сервер обновляется после каждого слияния.");
        server.remember("Резервные копии", "База данных копируется на другой сервер каждую ночь.");
        server.remember("Rechnungen", "Die Kunden zahlen monatlich mit ihrer Kreditkarte.");
        server.remember("Anmeldung", "Die Kunden melden sich mit ihrem Passwort an.");

        for (String query : List.of(
                "認証",
                "今日の天気はどうですか",
                "сервер базы данных",
                "рецепт борща",
                "wie zahlen die Kunden",
                "Wetter für übermorgen")) {
            assertThat(server.search(query).ids())
                    .as(query)
                    .isEqualTo(sandbox.server().search(query).ids());
        }
    }

    @Test
    void unknownWordsDoNotMatchByTheirScraps() {
        server.remember("Zod validates input", "Request bodies are parsed with Zod schemas at the edge.");

        assertThat(server.search("asdf qwerty zxcv").titles()).isEmpty();
    }
}
