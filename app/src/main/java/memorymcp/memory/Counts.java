package memorymcp.memory;

import java.util.Locale;

/** Numbers of things, in words. */
public final class Counts {
    private Counts() {}

    public static String of(long count, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
    }

    public static String memories(long count) {
        return of(count, "memory", "memories");
    }

    public static String links(long count) {
        return of(count, "link", "links");
    }
}
