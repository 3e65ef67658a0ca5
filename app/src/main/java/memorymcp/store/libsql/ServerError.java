package memorymcp.store.libsql;

import java.util.Arrays;
import java.util.Locale;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import memorymcp.json.MalformedJsonException;

/** An error as the server words it. The code is empty when it gave none. The message may echo the token. */
record ServerError(String code, String message) {
    static ServerError from(JsonObject error) {
        return new ServerError(
                error.string("code").orElse(""),
                error.string("message").or(() -> error.string("error")).orElse(""));
    }

    /** The body of an HTTP error: JSON, plain text, or a web page that is not worth quoting. */
    static ServerError fromBody(String body) {
        try {
            JsonObject json = Json.parseObject(body);
            return from(json.object("error").orElse(json));
        } catch (MalformedJsonException e) {
            return new ServerError("", body.strip().startsWith("<") ? "" : body);
        }
    }

    boolean isConstraint() {
        return code.startsWith("SQLITE_CONSTRAINT") || mentions("constraint failed");
    }

    /** Whether the message holds any of these lower-case phrases. */
    boolean mentions(String... phrases) {
        String lower = message.toLowerCase(Locale.ROOT);
        return Arrays.stream(phrases).anyMatch(lower::contains);
    }

    @Override
    public String toString() {
        return "a server error";
    }
}
