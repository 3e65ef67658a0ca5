package memorymcp.studio;

import memorymcp.memory.UserFacingException;

/** An address names something that is not in the database. */
final class Missing extends UserFacingException {
    private static final long serialVersionUID = 1L;

    Missing(String what) {
        super("There is no such " + what + ". It may have been deleted, or belong to another database.");
    }
}
