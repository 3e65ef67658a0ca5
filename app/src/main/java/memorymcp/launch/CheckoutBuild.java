package memorymcp.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Builds a checkout if it must, then publishes a copy of the build that later builds leave alone. The launchers run
 * this file as source, before anything is compiled, so it may use nothing but the JDK.
 */
public final class CheckoutBuild {
    private static final String JAR = "memory-mcp-lite.jar";
    private static final List<String> SOURCES = List.of("app/src/main", "app/pom.xml", "pom.xml");

    private final Path checkout;
    private final Path target;
    private final Path jar;
    private final Path builds;
    /** Exists from the start of a build until it succeeds, and identifies the Maven process. */
    private final Path unfinished;

    private CheckoutBuild(Path checkout) {
        this.checkout = checkout;
        this.target = checkout.resolve("app/target");
        this.jar = target.resolve(JAR);
        this.builds = checkout.resolve(".cache/builds");
        this.unfinished = builds.resolve("unfinished");
    }

    /** Takes the root of the checkout. */
    public static void main(String[] args) throws InterruptedException {
        try {
            if (new CheckoutBuild(Path.of(args[0])).bringUpToDate()) {
                return;
            }
            report("The build failed; Maven's messages are above.");
        } catch (IOException e) {
            report("Cannot build in " + args[0] + " (" + e + "). Check its permissions and free space.");
        }
        System.exit(1);
    }

    private boolean bringUpToDate() throws IOException, InterruptedException {
        Files.createDirectories(builds);
        Files.writeString(builds.resolveSibling(".gitignore"), "*\n");
        // The system releases this lock however its holder ends.
        try (FileChannel lock = FileChannel.open(builds.resolve("lock"), CREATE, WRITE)) {
            if (lock.tryLock() == null) {
                report("Waiting for another start to finish the build.");
                lock.lock();
            }
            Path current = builds.resolve("current");
            if (Files.exists(unfinished) || !jarIsWhole() || sourcesChanged()) {
                awaitOrphanedMaven();
                if (!runMaven()) {
                    return false;
                }
                publish(current);
                Files.delete(unfinished);
            } else if (!Files.exists(current) || isNewer(jar, current)) {
                publish(current);
            }
            return true;
        }
    }

    private boolean jarIsWhole() {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.size() > 0 && Files.isDirectory(target.resolve("lib"));
        } catch (IOException e) {
            return false;
        }
    }

    private boolean sourcesChanged() throws IOException {
        for (String source : SOURCES) {
            try (Stream<Path> paths = Files.walk(checkout.resolve(source))) {
                for (Path path : paths.toList()) {
                    if (Files.exists(path) && isNewer(path, jar)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Maven outlives a launcher that was killed, and two builds in one folder would spoil each other. */
    private void awaitOrphanedMaven() throws IOException {
        if (Files.exists(unfinished)) {
            String maven = Files.readString(unfinished);
            ProcessHandle.allProcesses()
                    .filter(process -> identity(process).equals(maven))
                    .forEach(process -> process.onExit().join());
        }
    }

    private boolean runMaven() throws IOException, InterruptedException {
        report("Building. The first build downloads Maven and the libraries.");
        Files.writeString(unfinished, "");
        FileTime started = Files.getLastModifiedTime(unfinished);
        // Maven would keep the output of deleted sources.
        for (String output : List.of("classes", "generated-sources", "maven-status", "lib")) {
            deleteTree(target.resolve(output));
        }
        List<String> command = new ArrayList<>(
                File.separatorChar == '\\' ? List.of("cmd", "/c", ".\\mvnw.cmd") : List.of("/bin/sh", "./mvnw"));
        command.addAll(List.of("-B", "-q", "-Dquick", "-Dmaven.test.skip=true", "-pl", "app", "package"));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(checkout.toFile()).inheritIO();
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putIfAbsent("HOME", System.getProperty("user.home"));
        Process maven = builder.start();
        Files.writeString(unfinished, identity(maven.toHandle()));
        if (maven.waitFor() != 0) {
            return false;
        }
        // A source that was saved during the build must count as newer than it.
        Files.setLastModifiedTime(jar, started);
        return true;
    }

    private void publish(Path current) throws IOException {
        String name = "build-" + System.currentTimeMillis();
        Path copy = builds.resolve(name);
        Path libraries = Files.createDirectories(copy.resolve("lib"));
        Files.copy(jar, copy.resolve(JAR));
        try (Stream<Path> built = Files.list(target.resolve("lib"))) {
            for (Path library : built.toList()) {
                Files.copy(library, libraries.resolve(library.getFileName()));
            }
        }
        Files.move(Files.writeString(builds.resolve("next"), name + "\n"), current, ATOMIC_MOVE);
    }

    static void deleteTree(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            }
        }
    }

    private static boolean isNewer(Path file, Path other) throws IOException {
        return Files.getLastModifiedTime(file).compareTo(Files.getLastModifiedTime(other)) > 0;
    }

    /** Process ids are reused; with its start time, one is unique. */
    private static String identity(ProcessHandle process) {
        return process.pid() + " " + process.info().startInstant();
    }

    static void report(String message) {
        System.err.println("memory-mcp-lite: " + message);
    }
}
