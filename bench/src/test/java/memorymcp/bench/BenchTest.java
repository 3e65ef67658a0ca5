package memorymcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BenchTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final String MEMORIES = """
            {"id": "a", "group": "g", "title": "t", "summary": "walrus"}
            {"id": "b", "group": "g", "title": "t", "summary": "walrus café"}

            {"id": "c", "group": "h", "title": "t", "summary": "otter"}
            """;

    /** A second place, half of the relevant ones at first place, another group's memory, and an error. */
    private static final String QUERIES = """
            {"query": "walrus", "group": "g", "relevant": ["b"]}
            {"query": "café", "group": "g", "relevant": ["a", "b"]}
            {"query": "otter", "group": "g", "relevant": ["c"]}
            {"query": "fail", "group": "g", "relevant": ["a"]}
            """;

    @TempDir
    Path folder;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    private int recall(String serverClass) {
        PrintStream stream = new PrintStream(output, true, UTF_8);
        return Bench.run(
                List.of(
                        "recall",
                        folder.toString(),
                        "--",
                        JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        serverClass),
                "unused",
                stream,
                stream);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void scoresAServerThroughItsTools(String encoding) throws IOException {
        Path set = Files.createDirectory(folder.resolve("animals"));
        Files.writeString(
                set.resolve("memories.jsonl"), "\uFEFF" + MEMORIES.replace("\n", "\r\n"), Charset.forName(encoding));
        Files.writeString(set.resolve("queries.jsonl"), QUERIES);

        assertThat(recall(SubstringServer.class.getName())).isZero();
        assertThat(output.toString(UTF_8)).contains("| animals | 3 | 4 | 0.500 | 0.375 | 0.375 | 1 |");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Peak memory is read from /proc")
    void timesAServerBesideAPeer() throws IOException {
        Files.writeString(folder.resolve("memories.jsonl"), MEMORIES);
        Files.writeString(folder.resolve("queries.jsonl"), QUERIES.replace("fail", "seal"));
        List<String> server =
                List.of(JAVA, "-cp", System.getProperty("java.class.path"), SubstringServer.class.getName());
        List<String> arguments = new ArrayList<>(
                List.of("speed", folder.toString(), "--sizes=5", "--rounds=1", "--calls=2", "--no-hook", "--peer"));
        arguments.addAll(server);
        arguments.add("--");
        arguments.addAll(server);
        PrintStream stream = new PrintStream(output, true, UTF_8);

        assertThat(Bench.run(arguments, "unused", stream, stream))
                .as("%s", output)
                .isZero();
        assertThat(output.toString(UTF_8).lines().filter(row -> row.matches("\\| 5 \\|[^|]+\\|( [\\d.]+ \\|){3}")))
                .hasSize(6);
    }

    @Test
    void countsWhatAServerFindsAmongTheBundledNotes() {
        PrintStream stream = new PrintStream(output, true, UTF_8);
        List<String> arguments = List.of(
                "meaning", "--", JAVA, "-cp", System.getProperty("java.class.path"), SubstringServer.class.getName());

        assertThat(Bench.run(arguments, "unused", stream, stream))
                .as("%s", output)
                .isZero();
        assertThat(output.toString(UTF_8))
                .contains("first five results | 0 | 64 |", "any result | 0 | 40 |", "wrong note | 0 | 128 |");
    }

    @Test
    void scaleTakesNoOptions() {
        PrintStream stream = new PrintStream(output, true, UTF_8);

        assertThat(Bench.run(List.of("scale", "--rounds=1"), "unused", stream, stream))
                .isEqualTo(1);
        assertThat(output.toString(UTF_8)).contains("--rounds=1 is not a folder");
    }

    @Test
    void namesTheLineThatIsWrong() throws IOException {
        Files.writeString(folder.resolve("memories.jsonl"), MEMORIES + "{\"id\": \"d\"}");

        assertThat(recall(SubstringServer.class.getName())).isEqualTo(1);
        assertThat(output.toString(UTF_8)).contains("memories.jsonl, line 5: \"group\" is missing");
    }

    @Test
    void showsWhyAServerDidNotStart() throws IOException {
        Files.writeString(folder.resolve("memories.jsonl"), MEMORIES);
        Files.writeString(folder.resolve("queries.jsonl"), QUERIES);

        assertThat(recall("NoSuchServer")).isEqualTo(1);
        assertThat(output.toString(UTF_8)).contains("The server exited", "NoSuchServer");
    }
}
