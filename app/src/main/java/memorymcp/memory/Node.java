package memorymcp.memory;

import org.jspecify.annotations.Nullable;

/**
 * A whole node of the tree.
 *
 * @param metadataJson whatever another program or an import attached, unparsed
 * @param author the team member who wrote the current text
 */
public record Node(
        Card card,
        @Nullable String content,
        @Nullable String source,
        @Nullable String metadataJson,
        String createdAt,
        @Nullable String author) {
    public String id() {
        return card.id();
    }
}
