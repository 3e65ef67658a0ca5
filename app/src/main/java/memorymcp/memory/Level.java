package memorymcp.memory;

/** How high in the tree a node stands. */
public enum Level implements Named {
    GLOBAL,
    PROJECT,
    TASK,
    ATOMIC
}
