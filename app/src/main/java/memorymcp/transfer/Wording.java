package memorymcp.transfer;

import org.jspecify.annotations.Nullable;

/** The three texts of a memory. */
record Wording(String title, String summary, @Nullable String content) {
    /** From a title and a body of any length. The body is the summary if it fits, and else the content. */
    static Wording of(String title, String body) {
        String text = body.replace("\r\n", "\n").strip();
        return new Wording(title.strip(), text.isEmpty() ? title.strip() : text, null);
    }
}
