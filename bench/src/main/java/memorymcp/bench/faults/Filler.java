package memorymcp.bench.faults;

import java.util.Locale;
import java.util.Random;
import java.util.function.Function;

/** Kinds of text that are costly to check, analyse or store. */
enum Filler {
    PROSE(random -> Note.words(random, 1) + " "),
    DISTINCT_WORDS(random -> Integer.toString(random.nextInt(1 << 24), 36) + " "),
    ONE_WORD(random -> "a"),
    ONE_IDENTIFIER(random -> "aB_c.d/"),
    IDEOGRAPHS(random -> Character.toString(0x4E00 + random.nextInt(20_000))),
    FOUR_BYTE_CHARACTERS(random -> Character.toString(0x20000 + random.nextInt(40_000))),
    COMBINING_MARKS(random -> random.nextBoolean() ? "\u0301" : "\u0316"),
    LIGATURES(random -> random.nextBoolean() ? "\uFDFA" : "\u3316"),
    ESCAPES(random -> "\u0001\"\\"),
    NEAR_SECRETS(random -> "x://a:eyJ-sk-ghp_ -----BEGIN PRIVATE KEY---- ");

    @SuppressWarnings("ImmutableEnumChecker") // The functions keep no state.
    private final Function<Random, String> piece;

    Filler(Function<Random, String> piece) {
        this.piece = piece;
    }

    /** Exactly this many code points, with no space at either end for the server to strip. */
    String text(int length, Random random) {
        StringBuilder text = new StringBuilder("a");
        while (text.length() < 2 * length) {
            text.append(piece.apply(random));
        }
        return text.substring(0, text.offsetByCodePoints(0, length - 1)) + "z";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
