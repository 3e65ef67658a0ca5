package memorymcp.bench;

/** A run cannot go on. The message says why and is shown without a stack trace. */
final class BenchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BenchException(String message) {
        super(message);
    }
}
