package memorymcp.mcp.tools;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import memorymcp.json.MalformedJsonException;
import memorymcp.memory.Limits;
import memorymcp.memory.Named;
import memorymcp.memory.Refusal;
import memorymcp.memory.Texts;

/** One argument of a tool: its schema, and how to read it from what clients really send. */
record Param<T>(String name, JsonObject schema, Function<Object, T> reader) {
    /** An empty description is left out: every byte of a schema costs context in every conversation. */
    static Param<String> text(String name, String description) {
        return new Param<>(name, schema("string", description), value -> asText(name, value));
    }

    /** Text that is looked up rather than stored: an id, a path, a URL. */
    static Param<String> key(String name, String description) {
        return new Param<>(name, schema("string", description), value -> {
            String text = asText(name, value);
            Limits.check(name, text, Limits.LOCATOR, "Pass only the value itself.");
            return Texts.storable(text).strip();
        });
    }

    static Param<Integer> integer(String name, int least, int most, String description) {
        JsonObject schema = schema("integer", description)
                .put("minimum", least)
                .putIfAny("maximum", most == Integer.MAX_VALUE ? null : most);
        return new Param<>(name, schema, value -> {
            double number = asNumber(value);
            if (!(number >= least && number <= most && number == Math.rint(number))) {
                throw bad(
                        name,
                        value,
                        "a whole number from " + least + (most == Integer.MAX_VALUE ? " up" : " to " + most));
            }
            return (int) number;
        });
    }

    static Param<Double> fraction(String name, String description) {
        return new Param<>(name, schema("number", description).put("minimum", 0).put("maximum", 1), value -> {
            double number = asNumber(value);
            if (!(number >= 0 && number <= 1)) {
                throw bad(name, value, "a number from 0 to 1");
            }
            return number;
        });
    }

    static Param<Boolean> flag(String name, String description) {
        return new Param<>(name, schema("boolean", description), value -> switch (value.toString()
                .strip()
                .toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw bad(name, value, "true or false");
        });
    }

    static <T extends Named> Param<T> choice(String name, List<T> choices, String description) {
        return new Param<>(
                name,
                schema("string", description).put("enum", choices),
                value -> Named.find(choices, value.toString())
                        .orElseThrow(() -> bad(name, value, "one of " + String.join(", ", Named.wires(choices)))));
    }

    /** Also an array written as a JSON string, and one bare string. */
    static Param<List<String>> strings(String name, String description) {
        JsonObject schema = schema("array", description).put("items", schema("string", ""));
        return new Param<>(name, schema, value -> {
            List<String> texts = new ArrayList<>();
            for (Object item : asList(value)) {
                if (item != null && !(item instanceof String)) {
                    throw bad(name, value, "an array of strings");
                }
                if (item instanceof String text && !text.isBlank()) {
                    texts.add(text);
                }
            }
            return texts;
        });
    }

    private static List<?> asList(Object value) {
        if (value instanceof String text && text.strip().startsWith("[")) {
            try {
                return (List<?>) requireNonNull(Json.parseMessage(text));
            } catch (MalformedJsonException e) {
                // A path such as [id].tsx starts the same way.
            }
        }
        return value instanceof List<?> items ? items : List.of(value);
    }

    private static String asText(String name, Object value) {
        if (value instanceof Map || value instanceof List) {
            throw bad(name, value, "a string");
        }
        return value.toString();
    }

    private static double asNumber(Object value) {
        try {
            return value instanceof Number number ? number.doubleValue() : Double.parseDouble(value.toString());
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static JsonObject schema(String type, String description) {
        return new JsonObject().put("type", type).putIfAny("description", description.isEmpty() ? null : description);
    }

    private static Refusal bad(String name, Object value, String expected) {
        String shown = value instanceof Map
                ? "an object"
                : value instanceof List ? "an array of other values" : Texts.quote(value.toString());
        return new Refusal(name + " is " + shown + "; it must be " + expected + ". Correct it and call again.");
    }
}
