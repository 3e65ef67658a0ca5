package memorymcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A tool's result, read by JSON pointers such as {@code /summary/title}. */
public record Reply(JsonNode result) {
    public boolean isError() {
        return result.path("isError").asBoolean(false);
    }

    /** The one text block. */
    public String message() {
        return result.at("/content/0/text").asString();
    }

    public JsonNode at(String pointer) {
        return result.path("structuredContent").at(pointer);
    }

    public boolean has(String pointer) {
        return !at(pointer).isMissingNode();
    }

    /** Any scalar, as text. It must be there. */
    public String text(String pointer) {
        assertThat(has(pointer)).as("%s in %s", pointer, message()).isTrue();
        return at(pointer).isNull() ? null : at(pointer).asString();
    }

    /** One field of each object in an array; empty text where an object lacks it. */
    public List<String> each(String pointer, String field) {
        return at(pointer)
                .valueStream()
                .map(item -> item.path(field).asString(""))
                .toList();
    }

    public List<String> ids() {
        return each("/results", "id");
    }

    public List<String> titles() {
        return each("/results", "title");
    }

    public String warnings() {
        return at("/warnings").valueStream().map(JsonNode::asString).collect(Collectors.joining("\n"));
    }
}
