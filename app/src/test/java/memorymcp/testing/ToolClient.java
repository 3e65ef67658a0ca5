package memorymcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.json.schema.jackson3.DefaultJsonSchemaValidator;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import memorymcp.json.JsonObject;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls tools over some transport, and checks every result against its tool's output schema. */
public abstract class ToolClient implements AutoCloseable {
    public static final JsonMapper JSON = JsonMapper.builder().build();
    private static final JsonSchemaValidator VALIDATOR = new DefaultJsonSchemaValidator();

    private final Map<String, Map<String, Object>> outputSchemas = new HashMap<>();
    private final AtomicInteger lastId = new AtomicInteger();

    /** Sends one line and returns the line that answers it. */
    protected abstract String exchange(String line);

    @Override
    public abstract void close();

    /** An object from alternating names and values. */
    public static JsonObject object(Object... namesAndValues) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            object.put((String) namesAndValues[i], value instanceof Path ? value.toString() : value);
        }
        return object;
    }

    public static String requestLine(Object id, String method, JsonObject params) {
        return object("jsonrpc", "2.0", "id", id, "method", method, "params", params)
                .toString();
    }

    public static String callLine(Object id, String tool, Object... arguments) {
        return requestLine(id, "tools/call", object("name", tool, "arguments", object(arguments)));
    }

    /** The whole JSON-RPC response. */
    public JsonNode request(String method, JsonObject params) {
        return JSON.readTree(exchange(requestLine(lastId.incrementAndGet(), method, params)));
    }

    /** A call that may succeed or fail. */
    @SuppressWarnings("unchecked")
    public Reply attempt(String tool, Object... arguments) {
        if (outputSchemas.isEmpty()) {
            request("tools/list", object())
                    .at("/result/tools")
                    .forEach(each -> outputSchemas.put(
                            each.get("name").asString(), JSON.convertValue(each.get("outputSchema"), Map.class)));
        }
        JsonNode response = request("tools/call", object("name", tool, "arguments", object(arguments)));
        assertThat(response.has("result")).as(response.toString()).isTrue();
        Reply reply = new Reply(response.get("result"));
        assertThat(reply.result().get("content")).hasSize(1);
        if (!reply.isError() || reply.has("")) {
            assertThat(JSON.readTree(reply.message())).isEqualTo(reply.at(""));
            assertThat(VALIDATOR
                            .validate(outputSchemas.get(tool), reply.message())
                            .errorMessage())
                    .isNull();
        }
        return reply;
    }

    /** A call that must succeed. */
    public Reply call(String tool, Object... arguments) {
        Reply reply = attempt(tool, arguments);
        assertThat(reply.isError()).as("%s failed: %s", tool, reply.message()).isFalse();
        return reply;
    }

    /** A call that must fail; returns its message. */
    public String refusal(String tool, Object... arguments) {
        Reply reply = attempt(tool, arguments);
        assertThat(reply.isError())
                .as("%s succeeded: %s", tool, reply.message())
                .isTrue();
        assertThat(reply.message()).doesNotContain("Internal error", "Exception");
        return reply.message();
    }

    /** Saves a fact and returns its id. */
    public String remember(String title, String summary, Object... more) {
        return call("remember_fact", join(more, "title", title, "summary", summary))
                .text("/memory_id");
    }

    public Reply search(String query, Object... more) {
        return call("search_memory_light", join(more, "query", query));
    }

    public Reply detail(String id, Object... more) {
        return call("get_memory_detail", join(more, "id", id));
    }

    private static Object[] join(Object[] more, Object... first) {
        return Stream.concat(Stream.of(first), Stream.of(more)).toArray();
    }
}
