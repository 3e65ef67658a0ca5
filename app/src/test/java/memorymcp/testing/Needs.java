package memorymcp.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** For tests that need more than a JDK and git: skipped with a reason where it is missing, but failed in CI. */
public final class Needs {
    private Needs() {}

    public static void that(boolean present, String whatAndHowToGetIt) {
        if (!present && System.getenv("MEMORY_TEST_REQUIRE_ALL") != null) {
            throw new AssertionError("This test may not be skipped here. It needs " + whatAndHowToGetIt);
        }
        Assumptions.assumeTrue(present, "Skipped: needs " + whatAndHowToGetIt);
    }

    /** The first of {@code names} on the PATH. */
    public static Path program(String... names) {
        Optional<Path> found = Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), names[0] + " on the PATH");
        return found.orElseThrow();
    }

    /** The folder of Node test programs, with its packages installed. */
    public static Path nodePackages() {
        program("node");
        Path folder = checkout().resolve("app/src/test/node");
        that(Files.isDirectory(folder.resolve("node_modules")), "`npm ci --prefix app/src/test/node`");
        return folder;
    }

    /** The root of this repository. */
    public static Path checkout() {
        Path folder = Path.of("").toAbsolutePath();
        while (!Files.exists(folder.resolve("mvnw"))) {
            folder = folder.getParent();
        }
        return folder;
    }
}
