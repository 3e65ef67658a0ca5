package memorymcp.studio.view;

import memorymcp.memory.Limits;
import memorymcp.memory.MemoryType;

/**
 * What a form is for.
 *
 * @param kind decides which fields it has
 */
public record FormSetup(String heading, String explanation, Href action, Href cancel, MemoryType kind, boolean isNew) {
    public int summaryLimit() {
        return kind.isAtomic() ? Limits.MEMORY_SUMMARY : Limits.SUMMARY;
    }
}
