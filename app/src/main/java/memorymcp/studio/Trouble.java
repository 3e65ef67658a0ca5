package memorymcp.studio;

import memorymcp.memory.UserFacingException;
import memorymcp.service.EditConflict;
import memorymcp.store.StorageException;

/** How a failure is presented. */
record Trouble(int status, String heading) {
    static Trouble of(UserFacingException failure) {
        if (failure instanceof Missing) {
            return new Trouble(404, "Not found");
        }
        if (failure instanceof EditConflict) {
            return new Trouble(409, "It changed in the meantime");
        }
        return failure instanceof StorageException
                ? new Trouble(503, "The database could not do that")
                : new Trouble(400, "That did not work");
    }
}
