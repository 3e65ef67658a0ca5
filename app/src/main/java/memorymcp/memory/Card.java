package memorymcp.memory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node without its long text: what lists and search results show.
 *
 * @param parentId null for a root, and for a row that another program has just added
 * @param summary empty for a branch
 */
public record Card(
        String id,
        String projectId,
        @Nullable String parentId,
        MemoryType type,
        Status status,
        String title,
        String summary,
        double importance,
        String updatedAt,
        List<FileAnchor> files) {
    public Card {
        files = List.copyOf(files);
    }
}
