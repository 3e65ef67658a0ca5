package memorymcp.memory;

import java.util.List;

/** Whether a memory is current. */
public enum Status implements Named {
    ACTIVE,
    SUPERSEDED,
    ARCHIVED;

    public static final List<Status> ALL = List.of(values());

    /** A status that another program invented reads as archived: kept, but not current. */
    public static Status stored(String text) {
        return Named.find(ALL, text).orElse(ARCHIVED);
    }
}
