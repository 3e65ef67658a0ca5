package memorymcp.semantic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;

/** SentencePiece's compiled normalisation: a double-array trie over UTF-8, then the zero-ended texts it leads to. */
final class CharacterMap {
    private static final int IS_VALUE = 1 << 31;
    private static final int HAS_VALUE = 1 << 8;

    private final int[] trie;
    private final byte[] replacements;

    CharacterMap(String base64) {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
        int size = bytes.remaining() < Integer.BYTES ? 0 : bytes.getInt();
        if (size < Integer.BYTES || size > bytes.remaining()) {
            throw Tokenizer.malformed("precompiled_charsmap");
        }
        trie = new int[size / Integer.BYTES];
        bytes.asIntBuffer().get(trie);
        replacements = Arrays.copyOfRange(bytes.array(), Integer.BYTES + size, bytes.limit());
    }

    String apply(String text) {
        byte[] input = text.getBytes(UTF_8);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int start = 0;
        while (start < input.length) {
            start = replaceLongest(input, start, output);
        }
        return output.toString(UTF_8);
    }

    /** Returns where the rest of the input starts. */
    private int replaceLongest(byte[] input, int start, ByteArrayOutputStream output) {
        int end = start;
        int replacement = 0;
        int node = offset(trie[0]);
        for (int i = start; i < input.length && input[i] != 0; i++) {
            int label = input[i] & 0xFF;
            int unit = unit(node ^ label);
            if ((unit & (IS_VALUE | 0xFF)) != label) {
                break;
            }
            node ^= label ^ offset(unit);
            if ((unit & HAS_VALUE) != 0) {
                replacement = unit(node) & ~IS_VALUE;
                end = i + 1;
            }
        }
        if (end == start) {
            output.write(input[start]);
            return start + 1;
        }
        for (int i = replacement; i < replacements.length && replacements[i] != 0; i++) {
            output.write(replacements[i]);
        }
        return end;
    }

    private int unit(int index) {
        return index >= 0 && index < trie.length ? trie[index] : IS_VALUE;
    }

    private static int offset(int unit) {
        return (unit >>> 10) << ((unit & (1 << 9)) >>> 6);
    }
}
