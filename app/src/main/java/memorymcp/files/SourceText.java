package memorymcp.files;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import memorymcp.memory.Ids;

/** The text of a file, compared without regard to indentation, blank lines or line endings. */
final class SourceText {
    /** Lines counted from 1, both included. */
    record Lines(int first, int last) {}

    private static final long BASE = 0x9E3779B97F4A7C15L;

    /** Each part of a qualified name costs a pass over the text, and no real name has more. */
    private static final int MOST_PARTS = 16;

    private final String text;

    /** The hash and the number of each line that is not blank. */
    private final long[] hashes;

    private final int[] numbers;

    SourceText(String text) {
        this.text = text;
        long[] lineHashes = new long[256];
        int[] lineNumbers = new int[256];
        int count = 0;
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next().strip();
            number++;
            if (!line.isEmpty()) {
                if (count == lineHashes.length) {
                    lineHashes = Arrays.copyOf(lineHashes, count * 2);
                    lineNumbers = Arrays.copyOf(lineNumbers, count * 2);
                }
                lineHashes[count] = Ids.hash(line);
                lineNumbers[count++] = number;
            }
        }
        this.hashes = Arrays.copyOf(lineHashes, count);
        this.numbers = Arrays.copyOf(lineNumbers, count);
    }

    /** How many lines, and a hash of them; empty when the range holds no text. */
    Optional<String> fingerprint(int firstLine, int lastLine) {
        long hash = 0;
        int count = 0;
        for (int i = 0; i < hashes.length && numbers[i] <= lastLine; i++) {
            if (numbers[i] >= firstLine) {
                hash = hash * BASE + hashes[i];
                count++;
            }
        }
        return count == 0
                ? Optional.empty()
                : Optional.of(count + ":" + HexFormat.of().toHexDigits(hash));
    }

    /** Where the lines of a fingerprint are now; of several places, the one nearest to {@code nearLine}. */
    Optional<Lines> find(String fingerprint, int nearLine) {
        if (!fingerprint.matches("[1-9]\\d{0,7}:[0-9a-f]{16}")) {
            return Optional.empty();
        }
        int colon = fingerprint.indexOf(':');
        int count = Integer.parseInt(fingerprint.substring(0, colon));
        long wanted = HexFormat.fromHexDigitsToLong(fingerprint.substring(colon + 1));
        Lines nearest = null;
        long window = 0;
        long weightOfOldest = 1;
        for (int i = 0; i < hashes.length; i++) {
            window = window * BASE + hashes[i];
            if (i < count) {
                weightOfOldest *= BASE;
            } else {
                window -= hashes[i - count] * weightOfOldest;
            }
            if (i >= count - 1 && window == wanted) {
                Lines found = new Lines(numbers[i - count + 1], numbers[i]);
                if (nearest == null || Math.abs(found.first() - nearLine) < Math.abs(nearest.first() - nearLine)) {
                    nearest = found;
                }
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** A qualified name such as {@code Cart.total()} is seldom written out where it is defined, so its parts will do. */
    boolean mentions(String symbol) {
        if (hasWord(symbol)) {
            return true;
        }
        List<String> parts = Stream.of(symbol.replaceFirst("\\(.*", "").split("[.:#]+", -1))
                .filter(part -> !part.isBlank())
                .toList();
        return !parts.isEmpty() && parts.size() <= MOST_PARTS && parts.stream().allMatch(this::hasWord);
    }

    /** By a rolling hash, because {@code indexOf} costs the word's length at each index of a repetitive text. */
    private boolean hasWord(String word) {
        long wanted = 0;
        long weightOfOldest = 1;
        for (int i = 0; i < word.length(); i++) {
            wanted = wanted * BASE + word.charAt(i);
            weightOfOldest *= BASE;
        }
        long window = 0;
        for (int end = 1; end <= text.length(); end++) {
            int at = end - word.length();
            window = window * BASE + text.charAt(end - 1) - (at > 0 ? text.charAt(at - 1) * weightOfOldest : 0);
            if (window == wanted && !joins(at) && !joins(end) && text.startsWith(word, at)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a name runs on across an index. */
    private boolean joins(int index) {
        return index > 0
                && index < text.length()
                && isNamePart(text.charAt(index - 1))
                && isNamePart(text.charAt(index));
    }

    private static boolean isNamePart(char c) {
        return c == '_' || (Character.isLetterOrDigit(c) && c < 0x2E80);
    }
}
