package memorymcp.mcp.tools;

import java.util.ArrayList;
import java.util.List;
import memorymcp.json.JsonObject;

/** Builds the JSON Schema of an object in a tool's result. */
final class Shape {
    static final JsonObject TEXT = type("string");
    static final JsonObject NUMBER = type("number");
    static final JsonObject INTEGER = type("integer");
    static final JsonObject FLAG = type("boolean");
    static final JsonObject TEXT_OR_NULL = type(List.of("string", "null"));
    static final JsonObject ANY = type(List.of("object", "array", "string", "number", "boolean", "null"));

    private final JsonObject properties = new JsonObject();
    private final List<String> required = new ArrayList<>();

    Shape always(String name, JsonObject schema) {
        required.add(name);
        return sometimes(name, schema);
    }

    Shape sometimes(String name, JsonObject schema) {
        properties.put(name, schema);
        return this;
    }

    /** Text fields that are always there. */
    Shape texts(String... names) {
        for (String name : names) {
            always(name, TEXT);
        }
        return this;
    }

    JsonObject object() {
        return type("object").put("properties", properties).put("required", required);
    }

    JsonObject objectOrNull() {
        return object().put("type", List.of("object", "null"));
    }

    JsonObject array() {
        return arrayOf(object());
    }

    static JsonObject arrayOf(JsonObject item) {
        return type("array").put("items", item);
    }

    private static JsonObject type(Object type) {
        return new JsonObject().put("type", type);
    }
}
