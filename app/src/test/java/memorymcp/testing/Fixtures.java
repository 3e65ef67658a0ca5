package memorymcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Database files kept with the tests. */
public final class Fixtures {
    private Fixtures() {}

    public static void copy(String resource, Path target) {
        try (InputStream in = Fixtures.class.getResourceAsStream("/" + resource)) {
            Files.createDirectories(target.getParent());
            Files.copy(in, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Checks a server on {@code legacy/v2.db} against what the TypeScript server's tools returned from it. */
    public static void assertLegacyValues(ToolClient server) {
        JsonNode expected = ToolClient.JSON.readTree(Fixtures.class.getResourceAsStream("/legacy/v2.expected.json"));
        for (JsonNode project : expected.get("projects")) {
            Map.Entry<String, JsonNode> locator =
                    project.get("locator").properties().iterator().next();
            for (String kind : List.of("project_summary", "task_summary")) {
                Reply reply = server.call(
                        "get_" + kind, locator.getKey(), locator.getValue().asString());
                project.get(kind)
                        .forEachEntry((field, value) ->
                                assertThat(reply.at("/" + field)).isEqualTo(value));
            }
        }
        assertThat(expected.get("memories")).hasSize(30);
        for (JsonNode memory : expected.get("memories")) {
            String id = memory.get("id").asString();
            Reply detail = server.detail(id);
            memory.forEachEntry((field, value) -> {
                if (!field.equals("project_id")) {
                    assertThat(detail.at("/memory/" + field)).as(field).isEqualTo(value);
                }
            });
            assertThat(server.search(
                                    memory.get("title").asString(),
                                    "project_id",
                                    memory.get("project_id").asString())
                            .ids())
                    .startsWith(id);
        }
    }
}
