package memorymcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real git repository, driven by the real git and blind to the user's own settings. */
public record Repo(Path path) {
    public static Repo init(Path folder) {
        return new Repo(folder).git("init", "-q", "-b", "main");
    }

    public Repo git(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        "git",
                        "-c",
                        "user.name=Test",
                        "-c",
                        "user.email=test@example.com",
                        "-c",
                        "protocol.file.allow=always")
                .directory(path.toFile())
                .redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment().putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
        return this;
    }

    public Repo write(String file, String text) {
        Sandbox.write(path.resolve(file), text);
        return this;
    }

    public Repo commit(String file, String text) {
        return write(file, text).git("add", "-A").git("commit", "-q", "-m", "Change " + file);
    }

    public Repo origin(String url) {
        return git("config", "remote.origin.url", url);
    }

    public Repo cloneTo(Path target) {
        git("clone", "-q", path.toString(), target.toString());
        return new Repo(target);
    }

    public Repo moveTo(Path target) {
        assertThat(path.toFile().renameTo(target.toFile())).isTrue();
        return new Repo(target);
    }
}
