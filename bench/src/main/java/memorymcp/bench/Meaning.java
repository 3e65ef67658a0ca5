package memorymcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Counts what a server finds in other words, and what it finds wrongly, among the bundled notes. */
final class Meaning implements Benchmark {
    private record Note(String title, String summary) {}

    /** A line of {@code reworded.tsv}. */
    private record Subject(Note note, Note reworded, Note nearby, String question) {
        static Subject parse(String line) {
            String[] cells = line.split("\t", -1);
            return new Subject(
                    new Note(cells[0], cells[1]), new Note(cells[2], cells[3]), new Note(cells[4], cells[5]), cells[6]);
        }
    }

    @Override
    public String name() {
        return "meaning";
    }

    @Override
    public String help() {
        return "   questions and repeats in other words, and questions about nothing stored, on bundled notes";
    }

    @Override
    public void run(List<String> arguments, List<String> serverCommand, PrintStream out) throws IOException {
        if (!arguments.isEmpty()) {
            throw new BenchException("meaning takes no arguments.");
        }
        List<Subject> subjects =
                lines("reworded.tsv").stream().map(Subject::parse).toList();
        List<String> offTopic = lines("off-topic.txt");
        try (Sandbox sandbox = new Sandbox();
                McpServer server = sandbox.start(serverCommand)) {
            Project project = new Project(server, sandbox.workspace("notes"));
            List<String> ids = new ArrayList<>();
            for (Subject subject : subjects) {
                ids.add(project.save(subject.note()).path("memory_id").asString(""));
            }
            server.awaitWholeSearch(project.workspace());

            int strays = 0;
            for (String query : offTopic) {
                strays += project.firstFive(query).isEmpty() ? 0 : 1;
            }
            int answered = 0;
            for (int i = 0; i < subjects.size(); i++) {
                answered += project.firstFive(subjects.get(i).question()).contains(ids.get(i)) ? 1 : 0;
            }
            int falseAlarms = 0;
            for (Subject subject : subjects) {
                falseAlarms += project.similarTo(subject.nearby()).isEmpty() ? 0 : 1;
            }
            int recognised = 0;
            for (int i = 0; i < subjects.size(); i++) {
                List<String> named = project.similarTo(subjects.get(i).reworded());
                int right = named.contains(ids.get(i)) ? 1 : 0;
                recognised += right;
                falseAlarms += named.size() > right ? 1 : 0;
            }

            out.println("| Measure | Count | Of |\n|---|--:|--:|");
            row(out, "Questions answered in the first five results", answered, subjects.size());
            row(out, "Questions on other subjects given any result", strays, offTopic.size());
            row(out, "Reworded notes whose save names the original", recognised, subjects.size());
            row(out, "Saves that name a wrong note", falseAlarms, 2 * subjects.size());
        }
    }

    private record Project(McpServer server, String workspace) {
        JsonNode save(Note note) throws IOException {
            return server.ask(
                            "remember_fact",
                            Map.of("title", note.title(), "summary", note.summary(), "workspace_path", workspace))
                    .accepted();
        }

        List<String> similarTo(Note note) throws IOException {
            return save(note).path("similar").findValuesAsString("id");
        }

        List<String> firstFive(String query) throws IOException {
            return server.call("search_memory_light", Map.of("query", query, "limit", 5, "workspace_path", workspace))
                    .orElseThrow(() -> new BenchException("The server refused a search for: " + query))
                    .path("results")
                    .findValuesAsString("id");
        }
    }

    private static void row(PrintStream out, String measure, int count, int of) {
        out.println("| " + measure + " | " + count + " | " + of + " |");
    }

    private static List<String> lines(String resource) throws IOException {
        try (InputStream bytes = requireNonNull(Meaning.class.getResourceAsStream(resource))) {
            return new String(bytes.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }
}
