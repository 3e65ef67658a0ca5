package memorymcp.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import memorymcp.memory.FileAnchor;
import memorymcp.memory.Refusal;
import memorymcp.memory.Texts;
import org.jspecify.annotations.Nullable;

/**
 * {@code path}, {@code path:12}, {@code path:12-30} or {@code path#symbol}, taken apart.
 *
 * @param firstLine counted from 1; 0 when no lines are named
 * @param symbol empty when none is named
 */
record FileReference(String path, int firstLine, int lastLine, String symbol) {
    /** Also a compiler's {@code :12:5} and a code host's {@code #L12-L30}. */
    private static final Pattern LINES = Pattern.compile("(?::|#L)(\\d{1,8})(?:-L?(\\d{1,8})|:\\d{1,8})?$");

    static FileReference parse(String text) {
        Matcher lines = LINES.matcher(text);
        if (lines.find()) {
            int first = Integer.parseInt(lines.group(1));
            int last = lines.group(2) == null ? first : Integer.parseInt(lines.group(2));
            if (first < 1 || last < first) {
                throw new Refusal(
                        "files has " + Texts.quote(text) + ", whose lines do not count up from 1. Write path:12-30.");
            }
            return new FileReference(text.substring(0, lines.start()), first, last, "");
        }
        int hash = text.indexOf('#', Math.max(text.lastIndexOf('/'), text.lastIndexOf('\\')) + 1);
        return hash > 0 && hash < text.length() - 1
                ? new FileReference(text.substring(0, hash), 0, 0, text.substring(hash + 1))
                : whole(text);
    }

    static FileReference whole(String path) {
        return new FileReference(path, 0, 0, "");
    }

    static FileReference of(FileAnchor anchor) {
        return anchor.part().startsWith("#")
                ? new FileReference(anchor.path(), 0, 0, anchor.part().substring(1))
                : parse(anchor.part()).at(anchor.path());
    }

    FileReference at(String otherPath) {
        return new FileReference(otherPath, firstLine, lastLine, symbol);
    }

    FileAnchor anchor(@Nullable String fingerprint) {
        String lines = firstLine == 0 ? "" : ":" + firstLine + (lastLine == firstLine ? "" : "-" + lastLine);
        return new FileAnchor(path, symbol.isEmpty() ? lines : "#" + symbol, fingerprint);
    }
}
