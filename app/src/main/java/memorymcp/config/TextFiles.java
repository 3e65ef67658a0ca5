package memorymcp.config;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark. Bytes that are neither throw
 * {@link CharacterCodingException}, and are never replaced. Line endings are left as they are.
 */
public final class TextFiles {
    /** A clause for a message about a {@link CharacterCodingException}. */
    public static final String NOT_TEXT = "it is not UTF-8 or UTF-16 text; save it as UTF-8";

    private static final String MARK = "\uFEFF";
    private static final int TELLING_BYTES = 3;

    private TextFiles() {}

    /** How a file was saved, so that it can be written back the same way. */
    public record Encoding(Charset charset, boolean byteOrderMark) {
        /** The encoding of the text that starts with these bytes. */
        public static Encoding of(byte[] start) {
            for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
                byte[] mark = MARK.getBytes(charset);
                if (start.length >= mark.length && Arrays.equals(start, 0, mark.length, mark, 0, mark.length)) {
                    return new Encoding(charset, true);
                }
            }
            // Unmarked UTF-16 shows in the zero half of its first character, which in structured text is ASCII.
            if (start.length >= 2 && (start[0] == 0) != (start[1] == 0)) {
                return new Encoding(start[0] == 0 ? UTF_16BE : UTF_16LE, false);
            }
            return new Encoding(UTF_8, false);
        }

        public String decode(byte[] bytes) throws CharacterCodingException {
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, markLength(), bytes.length - markLength()))
                    .toString();
        }

        public byte[] encode(String text) {
            return (byteOrderMark ? MARK + text : text).getBytes(charset);
        }

        private int markLength() {
            return encode("").length;
        }
    }

    /** The whole text of a small file, without its byte order mark. */
    public static String read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Encoding.of(bytes).decode(bytes);
    }

    /** The text of a stream of any length, without its byte order mark. Closing the reader closes the stream. */
    public static BufferedReader reader(InputStream bytes) throws IOException {
        InputStream in = new BufferedInputStream(bytes);
        in.mark(TELLING_BYTES);
        Encoding encoding = Encoding.of(in.readNBytes(TELLING_BYTES));
        in.reset();
        in.skipNBytes(encoding.markLength());
        return new BufferedReader(new InputStreamReader(in, encoding.charset().newDecoder()));
    }
}
