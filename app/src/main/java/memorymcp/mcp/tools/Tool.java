package memorymcp.mcp.tools;

import memorymcp.json.JsonObject;
import memorymcp.service.Call;

/** One MCP tool: a thin mapping between JSON and a service. */
interface Tool {
    ToolDefinition definition();

    JsonObject call(Arguments arguments, Call call);

    /** Whether a result that is well-formed still reports a failure. */
    default boolean isError(JsonObject result) {
        return false;
    }
}
