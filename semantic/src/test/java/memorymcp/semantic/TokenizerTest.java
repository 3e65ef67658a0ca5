package memorymcp.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenizerTest {
    @TempDir
    Path folder;

    private static Tokenizer wordPiece() throws IOException {
        return Tokenizer.read(Fixture.file(Fixture.MINILM, "tokenizer.json"));
    }

    /** The expected ids are those of Hugging Face's Tokenizers.js. */
    @Test
    void wordPieceAgreesWithHuggingFace() throws IOException {
        Tokenizer tokenizer = wordPiece();

        assertThat(tokenizer.encode("Hello, World!", 256)).containsExactly(101, 7592, 1010, 2088, 999, 102);
        assertThat(tokenizer.encode("Café getUserById 認証 🙂", 256))
                .containsExactly(101, 7668, 2131, 20330, 3762, 3593, 100, 100, 100, 102);
        assertThat(tokenizer.encode("Hello, World!", 4)).containsExactly(101, 7592, 1010, 102);
    }

    @Test
    void anEnglishVocabularyIsFamiliarWithEnglishAlone() throws IOException {
        Tokenizer tokenizer = wordPiece();

        assertThat(tokenizer.familiarity("The customers pay every month")).isEqualTo(1);
        assertThat(tokenizer.familiarity("Die Kunden zahlen jeden Monat")).isLessThan(0.4);
        assertThat(tokenizer.familiarity("Клиенты платят 毎月払う")).isZero();
    }

    /** The shape of XLM-RoBERTa's file, which most multilingual models share. */
    @Test
    void unigramNormalisesAndTakesTheLikeliestPieces() throws IOException {
        Tokenizer tokenizer = Tokenizer.read(
                Files.writeString(folder.resolve("tokenizer.json"), """
                {"normalizer": {"type": "Sequence", "normalizers": [
                   {"type": "Precompiled", "precompiled_charsmap": "%s"},
                   {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}]},
                 "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "add_prefix_space": true},
                 "post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1]},
                 "model": {"type": "Unigram", "unk_id": 2, "vocab": [
                   ["<s>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -2], ["▁log", -3], ["in", -3], ["▁logi", -5],
                   ["n", -4], ["認証", -4]]}}
                """.formatted(characterMap('N', "n"))));

        assertThat(tokenizer.encode("logiN   認証🙂🙂", 256)).containsExactly(0, 4, 5, 3, 8, 2, 1);
    }

    /** A double-array trie with one key: the root, the key's unit, and that unit's value. */
    private static String characterMap(char from, String to) {
        int units = 256;
        int root = 128;
        ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * units + to.length() + 1).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(0, 4 * units)
                .putInt(4, root << 10)
                .putInt(4 + 4 * (root ^ from), 1 << 10 | 1 << 8 | from)
                .putInt(4 + 4 * (root ^ from ^ 1), 1 << 31)
                .put(4 + 4 * units, to.getBytes(StandardCharsets.UTF_8));
        return Base64.getEncoder().encodeToString(bytes.array());
    }
}
