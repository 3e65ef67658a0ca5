package memorymcp.semantic;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static memorymcp.semantic.Fixture.BILLING;
import static memorymcp.semantic.Fixture.BILLING_REWORDED;
import static memorymcp.semantic.Fixture.E5;
import static memorymcp.semantic.Fixture.LOGIN;
import static memorymcp.semantic.Fixture.MINILM;
import static memorymcp.semantic.Fixture.SIGN_IN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import memorymcp.semantic.ModelFolder.Pooling;
import memorymcp.testing.Reply;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import memorymcp.vectors.SemanticStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code MEMORY_SEMANTIC_MODEL}. */
class OtherModelsTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Path folder = sandbox.folder("my mödel");

    @Test
    void e5FindsByMeaningAndStillFindsNothingOffTopic() {
        TestServer server = Fixture.ready(sandbox, "MEMORY_SEMANTIC_MODEL", E5);
        Fixture.saveNotes(server);

        assertThat(server.search(SIGN_IN).titles()).startsWith(LOGIN);
        assertThat(server.search("how do customers pay").titles()).startsWith(BILLING);
        assertThat(Fixture.similarTo(server, BILLING_REWORDED)).containsExactly(BILLING);
        assertThat(Fixture.OFF_TOPIC)
                .allSatisfy(query -> assertThat(server.search(query).titles()).isEmpty());
    }

    @Test
    void e5GetsItsPrefixesByName() {
        assertThat(ModelFolder.read(E5))
                .extracting(ModelFolder::pooling, ModelFolder::queryPrefix, ModelFolder::passagePrefix)
                .containsExactly(Pooling.MEAN, "query: ", "passage: ");
    }

    @Test
    void sentenceTransformersFilesAreReadAndOursOverruleThem() throws IOException {
        Fixture.export(MINILM, folder);
        Sandbox.write(folder.resolve("1_Pooling/config.json"), "{\"pooling_mode_cls_token\": true}");
        Sandbox.write(
                folder.resolve("config_sentence_transformers.json"),
                "{\"prompts\": {\"query\": \"ask: \", \"document\": \"note: \"}}");
        Sandbox.write(folder.resolve("sentence_bert_config.json"), "{\"max_seq_length\": 128}");
        assertThat(usage()).containsExactly(Pooling.CLS, "ask: ", "note: ", 128);

        String ours = "{\r\n\"pooling\": \"Mean\", \"query_prefix\": \"\", \"max_tokens\": 512}\r\n\r\n";
        for (byte[] saved : List.of(ours.getBytes(UTF_8), ("\uFEFF" + ours).getBytes(UTF_8), ours.getBytes(UTF_16))) {
            Files.write(folder.resolve("embedding.json"), saved);
            assertThat(usage()).containsExactly(Pooling.MEAN, "", "note: ", 512);
        }
    }

    @Test
    void poolingAndPrefixesChangeTheVectorsAndTheirTag() throws IOException {
        Fixture.export(MINILM, folder);
        sandbox.server().remember(LOGIN, Fixture.LOGIN_SUMMARY);

        for (String options : List.of("{}", "{\"pooling\": \"cls\"}", "{\"passage_prefix\": \"note: \"}")) {
            Sandbox.write(folder.resolve("embedding.json"), options);
            TestServer server = Fixture.start(sandbox, "MEMORY_SEMANTIC_MODEL", folder);
            server.core().semanticStatus();
            assertThat(server.search("login").titles()).as(options).containsExactly(LOGIN);
        }

        assertThat(sandbox.server().sql("SELECT hex(vector) FROM memory_vectors"))
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model.onnx     |                             | it has no .onnx file
            model.onnx     | version https://git-lfs     | ONNX Runtime cannot load it
            tokenizer.json |                             | it has no tokenizer.json file
            tokenizer.json | <html>                      | it is not JSON
            tokenizer.json | {"model": {"type": "BPE"}}  | only WordPiece and Unigram are supported
            embedding.json | {"pooling": "max"}          | pooling must be mean or cls
            embedding.json | {"prefix": "q"}             | is not one of pooling, query_prefix
            embedding.json | {"max_tokens": 9000}        | max_tokens must be a number from 16 to 512
            """)
    void aBadModelGivesLexicalResultsAndOneWarning(String file, String text, String cause) throws Exception {
        Fixture.export(MINILM, folder);
        if (text == null) {
            Files.delete(folder.resolve(file));
        } else {
            Sandbox.write(folder.resolve(file), text);
        }

        assertFallsBack(folder, cause);
    }

    @Test
    void soDoesAMissingFolder() throws InterruptedException {
        assertFallsBack(folder.resolve("typo"), "there is no such folder");
    }

    @Test
    void soDoesADownloadThatWasCutShort() throws Exception {
        Path network = Fixture.export(MINILM, folder).resolve("model.onnx");
        Files.write(network, Arrays.copyOf(Files.readAllBytes(network), 1_000_000));

        assertFallsBack(folder, "ONNX Runtime cannot load it");
    }

    @Test
    void soDoesAModelThatFailsOnOneMemory() throws IOException {
        Path tokenizer = Fixture.export(MINILM, folder).resolve("tokenizer.json");
        Files.writeString(tokenizer, Files.readString(tokenizer).replaceFirst("\"zebra\": *\\d+", "\"zebra\": 99999"));
        TestServer server = Fixture.ready(sandbox, "MEMORY_SEMANTIC_MODEL", folder);
        server.remember("Striped tables", "Every second row has a zebra background.");

        Reply found = server.search("striped tables");

        assertThat(found.titles()).containsExactly("Striped tables");
        assertThat(found.warnings())
                .contains("words alone", "it fails on", "MEMORY_SEMANTIC_MODEL")
                .hasLineCount(1);
    }

    private void assertFallsBack(Path model, String cause) throws InterruptedException {
        TestServer server = Fixture.start(sandbox, "MEMORY_SEMANTIC_MODEL", model);
        Fixture.saveNotes(server);

        Reply found = Fixture.searchOnceLoaded(server, "oauth");

        assertThat(server.core().semanticStatus())
                .isInstanceOfSatisfying(
                        SemanticStatus.Problem.class,
                        problem -> assertThat(problem.message()).contains(cause));
        assertThat(found.titles()).containsExactly(LOGIN);
        assertThat(found.warnings())
                .contains("words alone", cause, "MEMORY_SEMANTIC_MODEL")
                .hasLineCount(1);
        assertThat(server.stderr()).containsOnlyOnce("Searching by words alone");
    }

    private List<Object> usage() {
        ModelFolder model = ModelFolder.read(folder);
        return List.of(model.pooling(), model.queryPrefix(), model.passagePrefix(), model.maxTokens());
    }
}
