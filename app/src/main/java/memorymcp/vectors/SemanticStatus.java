package memorymcp.vectors;

/** How semantic search stands, for a check-up. */
public sealed interface SemanticStatus {
    /** A caller that named {@link Off} would have the JVM load this type at every start. */
    static SemanticStatus off() {
        return new Off();
    }

    /** {@code MEMORY_SEMANTIC} is not set. */
    record Off() implements SemanticStatus {}

    /** {@code embedded} nodes have a vector of this model, and {@code pending} wait for one. */
    record Ready(String model, long embedded, long pending) implements SemanticStatus {}

    /** Searches go by words alone. The message names the cause and the way out. */
    record Problem(String message) implements SemanticStatus {}
}
