package memorymcp.semantic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import memorymcp.fuzz.Fuzzing;
import memorymcp.memory.Refusal;

/** A text on the first line, and a {@code tokenizer.json} after it. A description that is accepted cuts any text. */
public final class TokenizerFuzz {
    private static final int MOST_TOKENS = 16;

    private TokenizerFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Fuzzing.Parts parts = Fuzzing.Parts.of(input);
        Tokenizer tokenizer;
        try {
            tokenizer =
                    Tokenizer.read(Fuzzing.file("tokenizer.json", parts.rest().getBytes(UTF_8)));
        } catch (Refusal e) {
            return;
        }
        Fuzzing.check(tokenizer.encode(parts.first(), MOST_TOKENS).length <= MOST_TOKENS, "the limit is kept");
        double familiarity = tokenizer.familiarity(parts.first());
        Fuzzing.check(familiarity >= 0 && familiarity <= 1, "familiarity is a share");
    }
}
