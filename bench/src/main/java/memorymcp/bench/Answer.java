package memorymcp.bench;

import tools.jackson.databind.JsonNode;

/** The reply to a tool call. */
public record Answer(JsonNode reply) {
    /** Whether the protocol or the tool reported an error. */
    public boolean isRefusal() {
        return !reply.has("result") || reply.at("/result/isError").asBoolean(false);
    }

    /** The structured result; a missing node when there is none. */
    public JsonNode value() {
        return reply.at("/result/structuredContent");
    }

    /** The first text block, or the error's message. */
    public String text() {
        return reply.at(reply.has("result") ? "/result/content/0/text" : "/error/message")
                .asString("");
    }

    /** The structured result of a call that had to succeed. */
    public JsonNode accepted() {
        if (isRefusal()) {
            throw new BenchException("A call was refused: " + text());
        }
        return value();
    }
}
