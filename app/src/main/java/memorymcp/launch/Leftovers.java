package memorymcp.launch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Deletes the builds that a newer one replaced, and their caches, once no process runs from them. */
final class Leftovers {
    private Leftovers() {}

    static void remove(Path cacheInUse, Path jarInUse) throws IOException {
        List<String> running = ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .toList();
        // Where command lines cannot be read, as on Windows, nothing is known to be idle.
        if (running.stream().noneMatch(command -> command.contains(jarInUse.toString()))) {
            return;
        }
        Path build = requireNonNull(jarInUse.getParent());
        try (DirectoryStream<Path> builds = Files.newDirectoryStream(requireNonNull(build.getParent()), "build-*")) {
            for (Path other : builds) {
                // Names sort by age. A newer one may be on its way in.
                if (isPublished(build) && other.compareTo(build) < 0) {
                    removeIfIdle(other, running);
                }
            }
        }
        try (DirectoryStream<Path> caches =
                Files.newDirectoryStream(requireNonNull(cacheInUse.getParent()), "start-*")) {
            for (Path other : caches) {
                if (isDangling(other.resolve("jar")) || isDangling(other.resolve("java"))) {
                    removeIfIdle(other, running);
                }
            }
        }
    }

    private static boolean isPublished(Path build) {
        return build.getFileName().toString().startsWith("build-") && Files.exists(build.resolveSibling("current"));
    }

    private static boolean isDangling(Path link) {
        return Files.isSymbolicLink(link) && !Files.exists(link);
    }

    private static void removeIfIdle(Path folder, List<String> running) throws IOException {
        if (running.stream().noneMatch(command -> command.contains(folder.toString()))) {
            CheckoutBuild.deleteTree(folder);
        }
    }
}
