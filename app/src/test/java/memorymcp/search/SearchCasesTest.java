package memorymcp.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import memorymcp.config.Resources;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries as agents type them, against one small project. The cases are model-labelled. */
class SearchCasesTest {
    private static final JsonObject CASES =
            Json.parseObject(Resources.text(SearchCasesTest.class, "search-cases.json"));
    private static final Notes NOTES = new Notes();

    @BeforeAll
    static void save() {
        JsonObject memories = CASES.object("memories").orElseThrow();
        for (String id : memories.names()) {
            JsonObject memory = memories.object(id).orElseThrow();
            NOTES.save(
                    id,
                    memory.string("title").orElseThrow(),
                    memory.string("summary").orElseThrow());
        }
    }

    @AfterAll
    static void close() {
        NOTES.close();
    }

    static Stream<Arguments> cases() {
        return ((List<?>) CASES.get("queries"))
                .stream()
                        .map(entry -> JsonObject.from(entry).orElseThrow())
                        .map(entry -> Arguments.of(entry.get("query"), entry.get("finds")));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void ranksItsMemoryFirst(String query, String id) {
        assertThat(NOTES.find(query)).as(query).startsWith(id);
    }
}
