package memorymcp.bench.faults;

import static memorymcp.bench.faults.Trial.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import memorymcp.bench.Answer;
import memorymcp.bench.BenchException;
import memorymcp.bench.McpServer;
import org.jspecify.annotations.Nullable;

/** Sixteen servers write to one new file. One at random is killed and replaced, two hundred times. */
final class KilledWriters implements Scenario {
    private static final int WRITERS = 16;
    private static final int KILLS = 200;

    /** Kills are paced by progress, so that a slow machine sees as many writes as a fast one. */
    private static final int MOST_WRITES_BETWEEN_KILLS = 100;

    private final Semaphore writesSinceKill = new Semaphore(0);
    private final AtomicInteger acknowledged = new AtomicInteger();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final AtomicInteger lockedOut = new AtomicInteger();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();
    private volatile boolean stopped;

    @Override
    public String name() {
        return "writers";
    }

    @Override
    public String run(Trial trial) throws InterruptedException {
        List<Writer> writers = new ArrayList<>();
        for (int i = 0; i < WRITERS; i++) {
            writers.add(new Writer(trial));
        }
        writers.forEach(Thread::start);
        try {
            for (int kills = 0; kills < KILLS && failures.isEmpty(); ) {
                writesSinceKill.drainPermits();
                int writes = trial.random.nextInt(MOST_WRITES_BETWEEN_KILLS);
                if (!writesSinceKill.tryAcquire(writes, 1, TimeUnit.MINUTES)) {
                    failures.add("The writers made no progress for a minute.");
                }
                TimeUnit.MICROSECONDS.sleep(trial.random.nextInt(10_000));
                kills += writers.get(trial.random.nextInt(WRITERS)).killServer() ? 1 : 0;
            }
        } finally {
            stopped = true;
            for (Writer writer : writers) {
                writer.join();
            }
        }
        require(failures.isEmpty(), String.valueOf(failures.peek()));
        return String.format(
                Locale.ROOT,
                "%d servers, %d kills, %d of them during a write; %,d writes acknowledged, %d refused for the lock.",
                WRITERS,
                KILLS,
                unanswered.get(),
                acknowledged.get(),
                lockedOut.get());
    }

    /** Keeps one server writing, and starts another when that is killed. */
    private final class Writer extends Thread {
        private final Trial trial;
        private final Random random;

        /** Null once it is killed. */
        private final AtomicReference<@Nullable McpServer> running = new AtomicReference<>();

        Writer(Trial trial) {
            this.trial = trial;
            this.random = new Random(trial.random.nextLong());
        }

        boolean killServer() {
            McpServer server = running.getAndSet(null);
            if (server != null) {
                server.kill();
            }
            return server != null;
        }

        @Override
        public void run() {
            try {
                while (!stopped) {
                    writeUntilKilled();
                }
            } catch (IOException | RuntimeException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }

        private void writeUntilKilled() throws IOException {
            boolean writing = false;
            try (McpServer server = trial.sandbox.spawn(trial.program())) {
                running.set(server);
                server.greet();
                writing = true;
                List<String> saved = new ArrayList<>();
                while (!stopped) {
                    count(write(server, saved));
                }
            } catch (BenchException | IOException e) {
                if (running.get() != null) {
                    throw e;
                }
                unanswered.addAndGet(writing ? 1 : 0);
            }
        }

        private Answer write(McpServer server, List<String> saved) throws IOException {
            Note note = Note.random(random);
            int choice = saved.size() < 2 ? 0 : random.nextInt(10);
            if (choice < 6) {
                Answer answer = trial.ledger.save(server, note);
                if (!answer.isRefusal()) {
                    saved.add(Ledger.idIn(answer));
                }
                return answer;
            }
            String earlier = saved.get(random.nextInt(saved.size() - 1));
            return switch (choice) {
                case 6, 7 -> trial.ledger.edit(server, earlier, note);
                case 8 -> trial.ledger.link(server, saved.get(saved.size() - 1), earlier);
                // All writers contend for these few rows.
                default ->
                    server.ask(
                            "upsert_task_summary",
                            Map.of(
                                    "title",
                                    "Task " + random.nextInt(3),
                                    "summary",
                                    note.summary(),
                                    "workspace_path",
                                    trial.workspace));
            };
        }

        private void count(Answer answer) {
            if (!answer.isRefusal()) {
                acknowledged.incrementAndGet();
                writesSinceKill.release();
            } else if (answer.text().contains("is locked")) {
                lockedOut.incrementAndGet();
            } else {
                failures.add("A write was refused: " + answer.text());
            }
        }
    }
}
