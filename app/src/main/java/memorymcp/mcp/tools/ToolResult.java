package memorymcp.mcp.tools;

import memorymcp.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** The answer to a tool call. With structured content, the text is the same JSON. */
public record ToolResult(String text, @Nullable JsonObject structured, boolean isError) {}
