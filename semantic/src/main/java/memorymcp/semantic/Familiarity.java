package memorymcp.semantic;

import java.lang.Character.UnicodeScript;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Judges from a vocabulary whether its model knows a text's language. An English model has a few letters of every
 * script and can spell any Latin word, but it has only English words whole.
 */
final class Familiarity {
    private static final int MULTILINGUAL_PIECES = 100_000;
    private static final int PIECES_OF_A_KNOWN_SCRIPT = 1_000;
    private static final int SAMPLED_WORDS = 60;

    /** A word, or two characters of a script without spaces. */
    private static final Pattern WORD = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]{1,2}"
            + "|[\\p{L}\\p{M}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]]{2,}");

    private final Set<String> pieces;
    private final Function<String, List<Integer>> cut;
    private final Map<UnicodeScript, Integer> piecesByScript = new EnumMap<>(UnicodeScript.class);

    Familiarity(Set<String> pieces, Function<String, List<Integer>> cut) {
        this.pieces = pieces;
        this.cut = cut;
        for (String piece : pieces) {
            if (!piece.isEmpty() && !piece.startsWith("##")) {
                piecesByScript.merge(scriptOf(piece), 1, Integer::sum);
            }
        }
    }

    /** The share of the text's first words that are known; 0 when it has none. */
    double of(String text) {
        int words = 0;
        int known = 0;
        for (Matcher word = WORD.matcher(text); words < SAMPLED_WORDS && word.find(); words++) {
            known += isKnown(word.group()) ? 1 : 0;
        }
        return words == 0 ? 0 : (double) known / words;
    }

    private boolean isKnown(String word) {
        UnicodeScript script = scriptOf(word);
        if (piecesByScript.getOrDefault(script, 0) < PIECES_OF_A_KNOWN_SCRIPT) {
            return false;
        }
        if (script != UnicodeScript.LATIN || pieces.size() >= MULTILINGUAL_PIECES) {
            return true;
        }
        // Without its accents, a foreign word often looks like an English one.
        boolean keepsAccents = word.chars().allMatch(c -> c < 0x80 || pieces.contains(Character.toString(c)));
        return keepsAccents && cut.apply(word).size() == 1;
    }

    /** By the last letter, since a piece may open with a sign. Kana counts as Han: they are written together. */
    private static UnicodeScript scriptOf(String text) {
        for (int end = text.length(); end > 0; end = text.offsetByCodePoints(end, -1)) {
            int c = text.codePointBefore(end);
            if (Character.isLetter(c)) {
                UnicodeScript script = UnicodeScript.of(c);
                return script == UnicodeScript.HIRAGANA || script == UnicodeScript.KATAKANA
                        ? UnicodeScript.HAN
                        : script;
            }
        }
        return UnicodeScript.COMMON;
    }
}
