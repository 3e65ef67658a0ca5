package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import memorymcp.bench.Answer;
import memorymcp.bench.McpServer;
import tools.jackson.databind.JsonNode;

/** Makes writes and remembers what the server said to each. Threads may share it if they edit different memories. */
final class Ledger {
    private static final int MOST_SEARCHES = 1_000;

    private record Link(String from, String to) {}

    /** What each memory may hold: one text, or either of two after an edit that got no answer. */
    private final Map<String, List<Note>> promised = new ConcurrentHashMap<>();

    private final Queue<Link> links = new ConcurrentLinkedQueue<>();
    private final Queue<Note> refused = new ConcurrentLinkedQueue<>();
    private final String workspace;

    Ledger(String workspace) {
        this.workspace = workspace;
    }

    /** For a memory that came from a file. */
    void expect(String id, Note note) {
        promised.put(id, List.of(note));
    }

    Answer save(McpServer server, Note note) throws IOException {
        return save(server, note, note.with("workspace_path", workspace));
    }

    Answer save(McpServer server, Note note, Map<String, Object> arguments) throws IOException {
        Answer answer = server.ask("remember_fact", arguments);
        if (answer.isRefusal()) {
            refused.add(note);
        } else {
            expect(idIn(answer), note);
        }
        return answer;
    }

    /** Edit a memory no more once an edit of it got no answer. */
    Answer edit(McpServer server, String id, Note note) throws IOException {
        Note before = promised.getOrDefault(id, List.of()).get(0);
        promised.put(id, List.of(before, note));
        Answer answer = server.ask("update_memory", note.with("id", id));
        expect(id, answer.isRefusal() ? before : note);
        return answer;
    }

    Answer link(McpServer server, String from, String to) throws IOException {
        Answer answer = server.ask("link_memories", Map.of("from_id", from, "to_id", to, "relation", "depends_on"));
        if (!answer.isRefusal()) {
            links.add(new Link(from, to));
        }
        return answer;
    }

    static String idIn(Answer saved) {
        return saved.accepted().path("memory_id").asString();
    }

    /** Reads back every memory and link, searches for a sample, and makes sure that no refused save was stored. */
    String verify(McpServer server) throws IOException {
        int searches = 0;
        for (Map.Entry<String, List<Note>> memory : promised.entrySet()) {
            Note stored = read(server, memory.getKey());
            require(memory.getValue().contains(stored), memory.getKey() + " does not hold what was acknowledged.");
            if (searches++ < MOST_SEARCHES) {
                require(finds(server, stored), "A search for its title does not find " + memory.getKey() + ".");
            }
        }
        for (Link link : links) {
            require(
                    detail(server, link.from(), 0)
                            .at("/memory/links")
                            .findValuesAsString("id")
                            .contains(link.to()),
                    "The link from " + link.from() + " to " + link.to() + " is lost.");
        }
        for (Note note : refused) {
            require(!finds(server, note), "The refused memory " + note.title() + " was stored.");
        }
        return String.format(
                Locale.ROOT,
                "All %,d memories%s read back",
                promised.size(),
                links.isEmpty() ? "" : String.format(Locale.ROOT, " and %,d links", links.size()));
    }

    static boolean finds(McpServer server, Note note) throws IOException {
        return server.ask("search_memory_light", Map.of("query", note.title(), "scope", "global"))
                .accepted()
                .findValuesAsString("title")
                .contains(note.title());
    }

    private static Note read(McpServer server, String id) throws IOException {
        JsonNode page = detail(server, id, 0);
        JsonNode memory = page.path("memory");
        StringBuilder content = new StringBuilder(memory.path("content").asString(""));
        while (page.has("next_offset")) {
            page = detail(server, id, page.path("next_offset").asInt());
            content.append(page.at("/memory/content").asString(""));
        }
        return new Note(memory.path("title").asString(), memory.path("summary").asString(), content.toString());
    }

    private static JsonNode detail(McpServer server, String id, int offset) throws IOException {
        Answer answer = server.ask("get_memory_detail", Map.of("id", id, "offset", offset));
        require(!answer.isRefusal(), id + " is lost: " + answer.text());
        return answer.value();
    }
}
