package memorymcp.mcp.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import memorymcp.json.Json;
import memorymcp.json.MalformedJsonException;
import org.jspecify.annotations.Nullable;

/**
 * Picks the top-level {@code id} out of a message that is too long or too deep to parse, so that the error reaches the
 * request that caused it. It keeps only a few bytes, however many it is fed.
 */
final class IdFinder {
    private static final int LONGEST_MEMBER = 256;

    /** The current member of the top-level object, without anything nested in it. */
    private final ByteArrayOutputStream member = new ByteArrayOutputStream();

    private long depth;
    private boolean inString;
    private boolean escaped;
    private @Nullable Object id;

    void feed(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            byte b = bytes[i];
            if (inString) {
                inString = escaped || b != '"';
                escaped = !escaped && b == '\\';
            } else if (b == '"') {
                inString = true;
            } else if (b == '{' || b == '[') {
                depth++;
                continue;
            } else if (b == '}' || b == ']' || b == ',') {
                if (depth == 1) {
                    endMember();
                }
                depth -= b == ',' ? 0 : 1;
                continue;
            }
            if (depth == 1 && member.size() < LONGEST_MEMBER) {
                member.write(b);
            }
        }
    }

    @Nullable
    Object id() {
        return id;
    }

    private void endMember() {
        String text = member.toString(UTF_8).strip();
        member.reset();
        if (text.startsWith("\"id\"")) {
            try {
                Object value = Json.parseObject("{" + text + "}").get("id");
                id = value instanceof String || value instanceof Integer || value instanceof Long ? value : null;
            } catch (MalformedJsonException e) {
                id = null;
            }
        }
    }
}
