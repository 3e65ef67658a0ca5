package memorymcp.memory;

import java.util.List;

/** What a link says of its two ends, read as "from RELATION to". */
public enum Relation implements Named {
    RELATED_TO,
    DEPENDS_ON,
    AFFECTS,
    CAUSED_BY,
    SUPERSEDES,
    REFERENCES;

    public static final List<Relation> ALL = List.of(values());

    public static Relation stored(String text) {
        return Named.find(ALL, text).orElse(RELATED_TO);
    }
}
