package memorymcp.mcp.tools;

import static java.util.Objects.requireNonNullElse;

import memorymcp.json.JsonObject;
import memorymcp.memory.Refusal;
import memorymcp.project.Locator;
import org.jspecify.annotations.Nullable;

/** The arguments of one call. Null and blank text count as absent. */
final class Arguments {
    private final JsonObject given;

    Arguments(JsonObject given) {
        this.given = given;
    }

    <T> @Nullable T optional(Param<T> param) {
        Object value = given.get(param.name());
        return value == null || (value instanceof String text && text.isBlank())
                ? null
                : param.reader().apply(value);
    }

    <T> T required(Param<T> param) {
        T value = optional(param);
        if (value == null) {
            throw new Refusal(param.name() + " is required and may not be empty. Add it and call again.");
        }
        return value;
    }

    <T> T orElse(Param<T> param, T fallback) {
        return requireNonNullElse(optional(param), fallback);
    }

    Locator locator() {
        return new Locator(
                optional(Params.WORKSPACE_PATH),
                optional(Params.GIT_ROOT),
                optional(Params.REMOTE_URL),
                optional(Params.PROJECT_ID));
    }
}
