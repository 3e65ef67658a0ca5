package memorymcp.memory;

import org.jspecify.annotations.Nullable;

/**
 * A place in the code that a memory is about.
 *
 * @param path relative to the project root, with forward slashes
 * @param part empty, {@code :12}, {@code :12-30} or {@code #symbol}
 * @param fingerprint of the lines that {@code part} names; null when there are none, or no tree was at hand
 */
public record FileAnchor(String path, String part, @Nullable String fingerprint) {
    /** As a caller writes it. */
    public String reference() {
        return path + part;
    }
}
