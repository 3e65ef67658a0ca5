package memorymcp.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import memorymcp.testing.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(300)
class StudioIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Path opened = sandbox.root().resolve("opened.txt");

    @Test
    void printsItsAddressFirstAndServesTheMemory() throws Exception {
        sandbox.server().remember("Postgres queue", "Jobs are rows", "content", "Use **locks**");
        Process studio = start("--no-open");
        BufferedReader stdout = studio.inputReader(UTF_8);

        String address = stdout.readLine();

        assertThat(address).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=[0-9a-f]{64}");
        assertThat(new Visitor(address)
                        .open("/")
                        .follow("work")
                        .follow("Postgres queue")
                        .text(".prose strong"))
                .isEqualTo("locks");

        Process second = start("--port", Integer.toString(URI.create(address).getPort()));
        assertThat(second.waitFor()).isEqualTo(1);
        assertThat(second.inputReader(UTF_8).lines()).isEmpty();
        assertThat(second.errorReader(UTF_8).lines()).anyMatch(line -> line.contains("Choose another --port"));

        studio.toHandle().destroy();
        assertThat(stdout.lines()).isEmpty();
        assertThat(opened).doesNotExist();
    }

    @Test
    void opensABrowserWithAnAddressOfItsOwn() throws Exception {
        Process studio = start();

        String printed = studio.inputReader(UTF_8).readLine();

        while (opened.toFile().length() == 0) {
            Thread.sleep(30);
        }
        String given = Files.readString(opened).strip();
        assertThat(given).isNotEqualTo(printed);
        assertThat(new Visitor(given).open("/").text("h1")).isEqualTo("Projects");
    }

    private Process start(String... options) throws IOException {
        Path browser = sandbox.root().resolve("browser");
        Sandbox.write(browser, "#!/bin/sh\necho \"$1\" > '" + opened + "'\n");
        assertThat(browser.toFile().setExecutable(true)).isTrue();
        ProcessBuilder builder = sandbox.launcher(List.of("studio"), "BROWSER", browser);
        builder.command().addAll(List.of(options));
        Process process = builder.start();
        sandbox.closeLater(() -> process.destroyForcibly().waitFor());
        return process;
    }
}
