package memorymcp.store;

import memorymcp.memory.UserFacingException;
import org.jspecify.annotations.Nullable;

/** A database failure. The message says what is wrong, where, and what to do; it holds no memory text or token. */
public final class StorageException extends UserFacingException {
    private static final long serialVersionUID = 1L;

    /** The causes that callers act on differently. */
    public enum Kind {
        /** Another writer kept the lock for longer than we wait. */
        BUSY,
        /** Reads work, but the file or token does not allow writes, or there is no room for them. */
        NOT_WRITABLE,
        /** A statement named a table or column that is not there. */
        MISSING_SCHEMA,
        /** The rows of one read are more than a remote server sends at once. */
        TOO_LARGE,
        OTHER
    }

    private final Kind kind;

    public StorageException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static StorageException readOnly(String file, @Nullable Throwable cause) {
        return new StorageException(
                Kind.NOT_WRITABLE,
                "The database " + file + " is read-only, so nothing was saved. Make the file and its folder writable,"
                        + " or set MEMORY_DB_PATH to another file.",
                cause);
    }

    public Kind kind() {
        return kind;
    }

    /** Whether a read can carry on without the write that failed. */
    public boolean affectsWritesOnly() {
        return kind == Kind.BUSY || kind == Kind.NOT_WRITABLE;
    }
}
