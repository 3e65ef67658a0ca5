package memorymcp.transfer;

import java.util.Locale;

/** Small pieces of the commands' messages. */
final class Words {
    private Words() {}

    static String count(long count, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
    }

    static String memories(long count) {
        return count(count, "memory", "memories");
    }

    static String links(long count) {
        return count(count, "link", "links");
    }

    static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
