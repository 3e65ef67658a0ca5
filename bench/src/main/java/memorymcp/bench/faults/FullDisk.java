package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import memorymcp.bench.Answer;
import memorymcp.bench.McpServer;

/** Runs out of room: on a small tmpfs where it may mount one, and else against a limit on the size of files. */
final class FullDisk implements Scenario {
    private static final int MOST_SAVES = 20_000;
    private static final int REFUSALS = 20;

    private final boolean mayMount;

    FullDisk(boolean mayMount) {
        this.mayMount = mayMount;
    }

    @Override
    public String name() {
        return "disk";
    }

    @Override
    public String run(Trial trial) throws IOException, SQLException, InterruptedException {
        Path disk = Files.createDirectory(trial.sandbox.root().resolve("disk"));
        trial.sandbox.useDatabase(disk.resolve("memory.db"));
        return mayMount && mount(trial, disk) ? fillDisk(trial, disk.resolve("ballast")) : reachSizeLimit(trial);
    }

    private static String fillDisk(Trial trial, Path ballast) throws IOException, SQLException, InterruptedException {
        Note known = LegacyFile.write(trial.sandbox.database(), 500, trial);
        fill(ballast, 0);
        outlast(trial, known, ballast);

        fill(ballast, 2_000_000);
        int saves;
        try (McpServer server = trial.start()) {
            saves = saveUntilFull(trial, server, known);
            server.kill();
        }
        outlast(trial, known, ballast);

        // After a clean exit there are no side files, and now there is no room for them.
        fill(ballast, 0);
        outlast(trial, known, ballast);

        fill(ballast, 1_000_000);
        Trial.Exit reindex = trial.run(trial.program("reindex"));
        require(reindex.status() == 1 && reindex.output().contains("full"), "reindex says: " + reindex.output());
        Files.delete(ballast);
        return "A 32 MiB tmpfs was full before an upgrade, after " + saves + " saves, after a kill, before a start"
                + " and during `reindex`. Saves were refused, searches worked, and the same server saved once there was room.";
    }

    /** A server that starts on the full disk must read, and must write as soon as there is room. */
    private static void outlast(Trial trial, Note known, Path ballast) throws IOException {
        try (McpServer server = trial.start()) {
            saveUntilFull(trial, server, known);
            Files.delete(ballast);
            Note next = Note.random(trial.random);
            trial.ledger.save(server, next).accepted();
            require(Ledger.finds(server, next), "A search does not find what was saved once there was room.");
        }
    }

    private static String reachSizeLimit(Trial trial) throws IOException {
        Note known = trial.saveSome(10);
        ProcessBuilder limited = trial.program();
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 4096 && exec \"$@\"", "sh"));
        command.addAll(limited.command());
        int saves;
        try (McpServer server = trial.start(limited.command(command))) {
            saves = saveUntilFull(trial, server, known);
        }
        trial.saveSome(10);
        return "No tmpfs was mounted: a file-size limit (`ulimit -f`) was reached after " + saves
                + " saves. Saves were refused, searches worked, and a server without the limit saved again.";
    }

    /** Returns how many saves were accepted. */
    private static int saveUntilFull(Trial trial, McpServer server, Note known) throws IOException {
        int saves = 0;
        for (int refusals = 0; refusals < REFUSALS; ) {
            Answer answer = trial.ledger.save(server, Note.random(trial.random));
            if (answer.isRefusal()) {
                require(answer.text().contains("is full"), "The refusal does not name the cause: " + answer.text());
                refusals++;
            } else {
                require(saves++ < MOST_SAVES, "The disk never filled.");
            }
        }
        require(Ledger.finds(server, known), "A search on the full disk does not find " + known.title() + ".");
        return saves;
    }

    /** Takes all the room but for about this many bytes. */
    private static void fill(Path ballast, long spare) throws IOException {
        long room = Files.getFileStore(ballast.resolveSibling("")).getUsableSpace();
        try (OutputStream out = Files.newOutputStream(ballast)) {
            out.write(new byte[(int) Math.max(0, room - spare)]);
        }
    }

    private static boolean mount(Trial trial, Path folder) throws InterruptedException {
        try {
            if (trial.run(new ProcessBuilder("mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder.toString()))
                            .status()
                    != 0) {
                return false;
            }
        } catch (IOException e) {
            return false;
        }
        Runnable unmount = () -> {
            try {
                new ProcessBuilder("umount", "-l", folder.toString())
                        .start()
                        .onExit()
                        .join();
            } catch (IOException e) {
                System.err.println("bench: Cannot unmount " + folder + ": " + e.getMessage());
            }
        };
        trial.onClose(unmount);
        Runtime.getRuntime().addShutdownHook(new Thread(unmount));
        return true;
    }
}
