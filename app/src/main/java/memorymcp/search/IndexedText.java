package memorymcp.search;

import org.jspecify.annotations.Nullable;

/** What the index needs to know of a node. */
public record IndexedText(
        String nodeId,
        String projectId,
        String title,
        String summary,
        @Nullable String content) {}
