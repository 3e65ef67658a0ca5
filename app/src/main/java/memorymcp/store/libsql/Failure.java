package memorymcp.store.libsql;

import java.time.Duration;
import memorymcp.store.StorageException;
import memorymcp.store.StorageException.Kind;

/** One attempt that failed. It keeps no cause: the HTTP client's exceptions may quote what the server sent. */
final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    /** Why another attempt might do better. */
    enum Retry {
        NEVER,
        /** Another writer has the lock. */
        LOCKED,
        /** No connection could be made. */
        UNREACHABLE,
        /** The server or the network faltered. */
        TRANSIENT
    }

    private final Kind kind;
    private final Retry retry;
    private final boolean mayHaveRun;
    private final Duration retryAfter;

    private Failure(String message, Kind kind, Retry retry, boolean mayHaveRun, Duration retryAfter) {
        super(message, null, false, false);
        this.kind = kind;
        this.retry = retry;
        this.mayHaveRun = mayHaveRun;
        this.retryAfter = retryAfter;
    }

    Failure(Kind kind, Retry retry, String message) {
        this(message, kind, retry, false, Duration.ZERO);
    }

    static Failure lasting(String message) {
        return new Failure(Kind.OTHER, Retry.NEVER, message);
    }

    /** The same failure, where the server may have run the request all the same. */
    Failure inDoubt() {
        return new Failure(message(), kind, retry, true, retryAfter);
    }

    /** The same failure, where the server asked for a pause. */
    Failure after(Duration pause) {
        return new Failure(message(), kind, retry, mayHaveRun, pause);
    }

    String message() {
        return String.valueOf(getMessage());
    }

    Retry retry() {
        return retry;
    }

    boolean mayHaveRun() {
        return mayHaveRun;
    }

    Duration retryAfter() {
        return retryAfter;
    }

    StorageException reported() {
        return new StorageException(kind, message(), null);
    }
}
