package memorymcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A memory server whose ranking is known: the summaries that contain the query, oldest first. */
final class SubstringServer {
    private final List<JsonNode> saved = new ArrayList<>();

    public static void main(String[] arguments) throws IOException {
        SubstringServer server = new SubstringServer();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.out.println("Stray output before the first reply");
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            JsonNode request = JsonMapper.shared().readTree(line);
            if (request.has("id")) {
                System.out.println(JsonMapper.shared()
                        .writeValueAsString(Map.of(
                                "id", request.get("id"), "result", server.answer(request.at("/params/arguments")))));
            }
        }
    }

    private Map<String, ?> answer(JsonNode arguments) {
        if (arguments.has("summary")) {
            saved.add(arguments);
            return Map.of("structuredContent", Map.of("memory_id", "m" + (saved.size() - 1)));
        }
        String query = arguments.path("query").asString("");
        List<Map<String, String>> results = IntStream.range(0, saved.size())
                .filter(i -> saved.get(i).get("workspace_path").equals(arguments.get("workspace_path")))
                .filter(i -> saved.get(i).get("summary").asString().contains(query))
                .mapToObj(i -> Map.of("id", "m" + i))
                .toList();
        String text = JsonMapper.shared().writeValueAsString(Map.of("results", results));
        return Map.of("isError", query.equals("fail"), "content", List.of(Map.of("type", "text", "text", text)));
    }
}
