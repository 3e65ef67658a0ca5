package memorymcp.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import memorymcp.testing.Invariants;
import memorymcp.testing.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TransferIT {
    private static final int MEMORIES = 30_000;

    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Site site = Site.file(sandbox, "own");

    /** The heap is smaller than the input. */
    private Process start(Path output, String... arguments) throws IOException {
        Process process = sandbox.launcher(
                        List.of(arguments),
                        "MEMORY_DB_PATH",
                        sandbox.root().resolve("own.db"),
                        "TMPDIR",
                        sandbox.folder("scratch"),
                        "MEMORY_JAVA_OPTS",
                        "-Xmx32m")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        sandbox.closeLater(process::destroyForcibly);
        return process;
    }

    private List<String> stored() {
        return site.server().sql("SELECT count(*) FROM memory_nodes WHERE memory_type = 'fact'");
    }

    @Test
    void aKilledImportLeavesNothingAndALargeOneNeedsLittleMemory() throws Exception {
        site.server().remember("Before", "s");
        String before = site.export();
        Path input = Files.writeString(
                sandbox.root().resolve("in.jsonl"),
                Exports.many(MEMORIES)
                        .replace("\"summary\"", "\"content\":\"" + " ".repeat(1_500) + "x\",\"summary\""));
        Path output = sandbox.root().resolve("out.txt");
        File log = sandbox.root().resolve("own.db-wal").toFile();

        Process killed = start(output, "import", input.toString());
        while (killed.isAlive() && log.length() < 4_000_000) {
            Thread.sleep(2);
        }

        assertThat(killed.destroyForcibly().waitFor())
                .as(Files.readString(output))
                .isNotZero();
        assertThat(log.length()).as("it was writing").isGreaterThanOrEqualTo(4_000_000);
        assertThat(stored()).containsExactly("1");
        assertThat(site.export()).isEqualTo(before);
        Invariants.check(site.server());

        assertThat(start(output, "import", input.toString()).waitFor()).isZero();
        assertThat(stored()).containsExactly(String.valueOf(MEMORIES + 1));
        assertThat(start(output, "export").waitFor()).isZero();
        assertThat(output.toFile().length()).isGreaterThan(Files.size(input));
    }
}
