package memorymcp.memory;

import org.jspecify.annotations.Nullable;

/** A failure whose message names the cause and the way out, and is shown to the caller as it is. */
public class UserFacingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserFacingException(String message) {
        super(message);
    }

    public UserFacingException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
