package memorymcp.vectors;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongConsumer;
import memorymcp.config.Log;
import memorymcp.memory.Refusal;
import memorymcp.memory.Warnings;
import memorymcp.search.IndexedText;
import memorymcp.store.Cards;
import memorymcp.store.Database;
import memorymcp.store.Query;
import memorymcp.store.Sql;

/** Search by meaning over one database. It exists only under {@code MEMORY_SEMANTIC}. */
public final class SemanticSearch implements AutoCloseable {
    /** How long after the model starts loading a search still waits for it. */
    private static final Duration LOAD_PATIENCE = Duration.ofSeconds(8);

    /** Saves are embedded on the spot at a conversation's pace: this many at once, then one for each interval. */
    private static final int SAVES_IN_A_BURST = 20;

    private static final Duration SAVE_INTERVAL = Duration.ofMillis(500);

    private final Database database;
    private final ModelLoader loader;
    private final Embedder embedder;
    private final VectorCache cache = new VectorCache();

    /** The moment at which a whole burst is allowed again, by {@link System#nanoTime}. */
    private long restedAt = System.nanoTime();

    public SemanticSearch(Database database, ModelLoader loader, Log log) {
        this.database = database;
        this.loader = loader;
        this.embedder = new Embedder(database, loader, log);
    }

    /** Loads the model, and from then on embeds whatever any program writes, without making the caller wait. */
    public void start() {
        embedder.start();
    }

    /** Empty when the query is to be answered by its words alone. If that is for want of a model, a warning says so. */
    public Optional<Inquiry> inquire(String query, Warnings warnings) {
        start();
        ExactTerms exact = ExactTerms.of(query);
        if (!exact.hasProse()) {
            return Optional.empty();
        }
        try {
            Model model = loader.await(LOAD_PATIENCE).orElseThrow(() -> new Refusal(loader.obstacle()));
            return Optional.of(new Inquiry(model, new Blend(model, query, exact), cache, embedder, warnings));
        } catch (Refusal e) {
            warnings.add("These results match by words alone. " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Empty when the model is not loaded or saves come in bulk; the memory is then embedded in the background. */
    public Optional<Newcomer> embedOnArrival(IndexedText text) {
        start();
        try {
            return loader.await(Duration.ZERO)
                    .filter(model -> admitsSave())
                    .map(model -> new Newcomer(
                            model,
                            text.nodeId(),
                            model.passage(text.title(), text.summary(), requireNonNullElse(text.content(), "")),
                            cache,
                            database));
        } catch (Refusal e) {
            // A failing model must not fail a save. The next search reports it.
            return Optional.empty();
        }
    }

    /** Waits for the model, and writes nothing. */
    public SemanticStatus status() {
        try {
            Model model = loader.require();
            return database.read(Query.one(
                    Sql.of("""
                            SELECT count(*) AS nodes, count(v.id) AS embedded
                            FROM memory_nodes n LEFT JOIN memory_vectors v ON v.node_id = n.id AND v.model = ?
                              AND length(v.vector) = ?
                            WHERE n.memory_type NOT IN\s""" + Cards.BRANCH_TYPES, model.id(), Vector.storedSize(model.dimensions())),
                    row -> new SemanticStatus.Ready(
                            model.name(), row.integer("embedded"), row.integer("nodes") - row.integer("embedded"))));
        } catch (Refusal e) {
            return new SemanticStatus.Problem(String.valueOf(e.getMessage()));
        }
    }

    /** Waits for the model, discards other models' vectors, embeds every node that lacks a vector, and returns how many that was. */
    public long embedAll(LongConsumer embeddedSoFar) {
        Model model = loader.require();
        database.write(Database.Transaction.of(Backlog.mend(model)));
        return embedder.catchUp(model, false, embeddedSoFar);
    }

    @Override
    public void close() {
        embedder.close();
    }

    private synchronized boolean admitsSave() {
        long now = System.nanoTime();
        long owed = Math.max(0, restedAt - now);
        if (owed >= SAVES_IN_A_BURST * SAVE_INTERVAL.toNanos()) {
            return false;
        }
        restedAt = now + owed + SAVE_INTERVAL.toNanos();
        return true;
    }
}
