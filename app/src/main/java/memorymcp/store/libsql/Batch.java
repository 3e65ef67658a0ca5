package memorymcp.store.libsql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import memorymcp.json.JsonObject;
import memorymcp.store.Sql;
import org.jspecify.annotations.Nullable;

/** The steps of one Hrana batch. A step's condition is on earlier steps; a step that was skipped is not {@code ok}. */
final class Batch {
    private final List<JsonObject> steps = new ArrayList<>();

    static JsonObject ok(int step) {
        return new JsonObject().put("type", "ok").put("step", step);
    }

    static JsonObject notOk(int step) {
        return new JsonObject().put("type", "not").put("cond", ok(step));
    }

    static JsonObject eitherOk(int one, int other) {
        return new JsonObject().put("type", "or").put("conds", List.of(ok(one), ok(other)));
    }

    static JsonObject bothOk(int one, int other) {
        return new JsonObject().put("type", "and").put("conds", List.of(ok(one), ok(other)));
    }

    /** Adds a step, which always runs when it has no condition, and returns its index. */
    int add(@Nullable JsonObject condition, Sql sql) {
        JsonObject statement = new JsonObject()
                .put("sql", sql.text())
                .put("args", sql.values().stream().map(Batch::encode).toList())
                .put("want_rows", true);
        steps.add(new JsonObject().putIfAny("condition", condition).put("stmt", statement));
        return steps.size() - 1;
    }

    /** Adds steps that stop at the first failure. The first of them has the given condition. */
    void addChain(@Nullable JsonObject condition, List<Sql> statements) {
        JsonObject next = condition;
        for (Sql sql : statements) {
            next = ok(add(next, sql));
        }
    }

    int size() {
        return steps.size();
    }

    /** A whole request, which opens a stream and closes it: no baton or {@code base_url} is ever needed. */
    byte[] toRequest() {
        JsonObject batch = new JsonObject().put("type", "batch").put("batch", new JsonObject().put("steps", steps));
        return new JsonObject()
                .put("baton", null)
                .put("requests", List.of(batch, new JsonObject().put("type", "close")))
                .toString()
                .getBytes(UTF_8);
    }

    private static JsonObject encode(@Nullable Object value) {
        JsonObject wire = new JsonObject();
        if (value instanceof String text) {
            return wire.put("type", "text").put("value", text);
        }
        if (value instanceof Long number) {
            return wire.put("type", "integer").put("value", number.toString());
        }
        if (value instanceof Double number && !number.isNaN()) {
            // JSON has no infinity. SQLite itself stores NaN as NULL.
            return wire.put("type", "float")
                    .put("value", Math.max(-Double.MAX_VALUE, Math.min(number, Double.MAX_VALUE)));
        }
        if (value instanceof byte[] bytes) {
            return wire.put("type", "blob").put("base64", Base64.getEncoder().encodeToString(bytes));
        }
        return wire.put("type", "null");
    }
}
