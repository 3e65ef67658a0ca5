package memorymcp.vectors;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import memorymcp.memory.Card;
import memorymcp.search.Hit;
import memorymcp.search.SearchFilter;
import memorymcp.store.Database;
import memorymcp.store.Query;
import memorymcp.store.Sql;
import memorymcp.store.StorageException;

/** A memory that was embedded on its way into the database. */
public final class Newcomer {
    /** The {@link Model#likeness} from which two memories may repeat or contradict each other. */
    private static final double LEAST_LIKENESS = 0.5;

    /** In a language that the model does not know, all texts look alike. */
    private static final double LEAST_FAMILIARITY = 0.6;

    private static final int MOST_NAMED = 3;

    private final Model model;
    private final String nodeId;
    private final Passage passage;
    private final VectorCache cache;
    private final Database database;

    Newcomer(Model model, String nodeId, Passage passage, VectorCache cache, Database database) {
        this.model = model;
        this.nodeId = nodeId;
        this.passage = passage;
        this.cache = cache;
        this.database = database;
    }

    /** Belongs in the transaction that inserts the node, after that insert. */
    public Sql storeVector() {
        return Backlog.store(model, nodeId, passage.vector(), Sql.TRUE);
    }

    /** Gives a function that adds the memories alike in meaning to those alike in wording, up to three in all. */
    public Query<UnaryOperator<List<Card>>> similar(SearchFilter filter, Sql projects) {
        Neighbours neighbours = new Neighbours(cache, model, this::likeness, LEAST_LIKENESS, filter, projects);
        return neighbours.query().map(reading -> byWording -> {
            try {
                return together(byWording, neighbours.finish(reading, database));
            } catch (StorageException e) {
                // The memory is saved, and the caller must hear that.
                return byWording;
            }
        });
    }

    private double likeness(Vector other) {
        Vector vector = passage.stressingBody();
        return Math.min(vector.familiarity(), other.familiarity()) < LEAST_FAMILIARITY
                ? 0
                : model.likeness(vector, other);
    }

    private List<Card> together(List<Card> byWording, List<Neighbours.Neighbour> near) {
        Map<String, Card> cards = new LinkedHashMap<>();
        byWording.forEach(card -> cards.put(card.id(), card));
        near.stream()
                .map(neighbour -> new Hit(neighbour.shown(), likeness(neighbour.vector())))
                .sorted(Hit::bestFirst)
                .forEach(hit -> cards.putIfAbsent(hit.card().id(), hit.card()));
        cards.remove(nodeId);
        return cards.values().stream().limit(MOST_NAMED).toList();
    }
}
