package memorymcp.transfer;

/** Where a reader puts what it finds. {@code origin} says where the record stands in its input. */
interface Intake {
    void add(String origin, ProjectEntry project);

    void add(String origin, MemoryEntry memory);

    void add(String origin, RevisionEntry revision);

    void add(String origin, LinkEntry link);
}
