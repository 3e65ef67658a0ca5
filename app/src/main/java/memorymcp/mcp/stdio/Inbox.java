package memorymcp.mcp.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import memorymcp.json.MalformedJsonException;
import memorymcp.memory.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines ahead of the server on a thread of its own. A client may then send many requests before it reads any
 * reply without both sides blocking on full pipes, and a cancellation can overtake the request that it names.
 */
final class Inbox {
    private static final int BYTES_AHEAD = 2 * Limits.MESSAGE_BYTES;
    private static final int COST_OF_A_LINE = 64;
    private static final int LONGEST_CANCELLATION = 2_000;

    /** What {@link #take} gives. */
    sealed interface Item {}

    /** @param cancels the id of the request that this line cancels, if it is such a notification */
    record Line(ByteBuffer bytes, @Nullable Object cancels) implements Item {}

    record TooLong(@Nullable Object id) implements Item {}

    record End() implements Item {}

    private final InputStream in;
    private final BlockingQueue<Item> queue = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(BYTES_AHEAD);

    /** Ids whose cancellation has been read but not reached, so that it concerns a request still in line. */
    private final Set<Object> cancelled = ConcurrentHashMap.newKeySet();

    private ByteArrayOutputStream line = new ByteArrayOutputStream();
    private @Nullable IdFinder overflow;

    private Inbox(InputStream in) {
        this.in = in;
    }

    static Inbox reading(InputStream in) {
        Inbox inbox = new Inbox(in);
        Thread reader = new Thread(inbox::readAll, "stdin");
        reader.setDaemon(true);
        reader.start();
        return inbox;
    }

    Item take() throws InterruptedException {
        Item item = queue.take();
        if (item instanceof Line taken) {
            room.release(taken.bytes().remaining() + COST_OF_A_LINE);
            if (taken.cancels() != null) {
                cancelled.remove(taken.cancels());
            }
        }
        return item;
    }

    boolean isCancelled(@Nullable Object id) {
        return id != null && cancelled.contains(id);
    }

    private void readAll() {
        byte[] buffer = new byte[16 * 1024];
        try {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                int start = 0;
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        append(buffer, start, i);
                        endLine();
                        start = i + 1;
                    }
                }
                append(buffer, start, count);
            }
            endLine();
        } catch (IOException e) {
            // A broken input is the end of input.
        } finally {
            queue.add(new End());
        }
    }

    private void append(byte[] bytes, int from, int to) {
        if (overflow == null && line.size() + to - from > Limits.MESSAGE_BYTES) {
            overflow = new IdFinder();
            overflow.feed(line.toByteArray(), 0, line.size());
            line = new ByteArrayOutputStream();
        }
        if (overflow != null) {
            overflow.feed(bytes, from, to);
        } else {
            line.write(bytes, from, to - from);
        }
    }

    private void endLine() {
        if (overflow != null) {
            queue.add(new TooLong(overflow.id()));
            overflow = null;
            return;
        }
        byte[] bytes = line.toByteArray();
        line = new ByteArrayOutputStream();
        Object cancels = bytes.length <= LONGEST_CANCELLATION ? cancelledBy(new String(bytes, UTF_8)) : null;
        if (cancels != null) {
            cancelled.add(cancels);
        }
        room.acquireUninterruptibly(bytes.length + COST_OF_A_LINE);
        queue.add(new Line(ByteBuffer.wrap(bytes), cancels));
    }

    private static @Nullable Object cancelledBy(String text) {
        if (!text.contains("cancelled")) {
            return null;
        }
        try {
            JsonObject message = Json.parseObject(text);
            return "notifications/cancelled".equals(message.get("method"))
                    ? message.object("params")
                            .map(params -> params.get("requestId"))
                            .orElse(null)
                    : null;
        } catch (MalformedJsonException e) {
            return null;
        }
    }
}
