package memorymcp.bench;

/** A run cannot go on. The message says why and is shown without a stack trace. */
public final class BenchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BenchException(String message) {
        super(message);
    }
}
