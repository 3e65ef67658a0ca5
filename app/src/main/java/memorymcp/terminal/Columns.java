package memorymcp.terminal;

import java.util.ArrayList;
import java.util.List;

/** Text measured as a terminal shows it: East Asian characters and emoji take two columns, and marks none. */
public final class Columns {
    /** The first and last code point of each wide range. */
    private static final int[][] WIDE = {
        {0x1100, 0x115F},
        {0x2E80, 0x303E},
        {0x3041, 0xA4CF},
        {0xA960, 0xA97F},
        {0xAC00, 0xD7A3},
        {0xF900, 0xFAFF},
        {0xFE10, 0xFE19},
        {0xFE30, 0xFE6F},
        {0xFF01, 0xFF60},
        {0xFFE0, 0xFFE6},
        {0x231A, 0x231B},
        {0x23E9, 0x23F3},
        {0x26A1, 0x26A1},
        {0x26D4, 0x26D4},
        {0x2705, 0x2705},
        {0x2728, 0x2728},
        {0x274C, 0x274C},
        {0x2753, 0x2757},
        {0x2B50, 0x2B50},
        {0x1F300, 0x1F64F},
        {0x1F680, 0x1F6FF},
        {0x1F7E0, 0x1F7EB},
        {0x1F900, 0x1FAFF},
        {0x20000, 0x3FFFD}
    };

    private Columns() {}

    public static int of(String text) {
        return text.codePoints().map(Columns::of).sum();
    }

    public static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - of(text)));
    }

    /** At most {@code width} columns, ending in an ellipsis where something was left out. */
    public static String cut(String text, int width) {
        return fitting(text, 0, width) == text.length() ? text : text.substring(0, fitting(text, 0, width - 1)) + "…";
    }

    /** Breaks one line at spaces, or anywhere in a word that is longer than a line. The width is 2 or more. */
    public static List<String> wrap(String line, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (int end = fitting(line, 0, width); end < line.length(); end = fitting(line, start, width)) {
            int space = line.substring(start, end + 1).lastIndexOf(' ');
            // Text that has no spaces of its own breaks between any two characters.
            boolean atSpace = space > 0 && of(line.codePointAt(end)) < 2;
            lines.add(line.substring(start, atSpace ? start + space : end));
            start = atSpace ? start + space + 1 : end;
        }
        lines.add(line.substring(start));
        return lines;
    }

    /** The index at which the text from {@code start} on stops fitting. */
    private static int fitting(String text, int start, int width) {
        int used = 0;
        for (int i = start; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            used += of(text.codePointAt(i));
            if (used > width) {
                return i;
            }
        }
        return text.length();
    }

    private static int of(int codePoint) {
        int type = Character.getType(codePoint);
        boolean joinsHangul = codePoint >= 0x1160 && codePoint <= 0x11FF;
        if (type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.FORMAT
                || joinsHangul) {
            return 0;
        }
        for (int[] range : WIDE) {
            if (codePoint >= range[0] && codePoint <= range[1]) {
                return 2;
            }
        }
        return 1;
    }
}
