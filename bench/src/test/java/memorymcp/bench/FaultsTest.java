package memorymcp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultsTest {
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    private int faults(String scenario) {
        PrintStream stream = new PrintStream(output, true, UTF_8);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        return Bench.run(
                List.of("faults", scenario, "--", java, "-cp", classes, SubstringServer.class.getName()),
                "unused",
                stream,
                stream);
    }

    @Test
    void aServerThatForgetsWhenItExitsFails() {
        assertThat(faults("lock")).isEqualTo(1);
        assertThat(output.toString(UTF_8)).contains("| lock | FAILED |", "A search does not find", "Failed: lock.");
    }

    @Test
    void anUnknownScenarioIsNamedBesideTheKnownOnes() {
        assertThat(faults("flood")).isEqualTo(1);
        assertThat(output.toString(UTF_8)).contains("flood", "writers|migration");
    }
}
