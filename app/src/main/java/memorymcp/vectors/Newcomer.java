package memorymcp.vectors;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import memorymcp.json.Json;
import memorymcp.memory.Card;
import memorymcp.search.SimilarMemories;
import memorymcp.store.Cards;
import memorymcp.store.Query;
import memorymcp.store.Sql;

/** A memory on its way into the database. It is compared by its {@link Gist}, and embedded after the save. */
public final class Newcomer {
    /** The {@link Gist#likeness(Sketch)} from which two memories may repeat or contradict each other. */
    private static final double LEAST_LIKENESS = 0.35;

    private final Card card;
    private final Optional<Gist> gist;
    private final SketchCache sketches;
    private final Embedder embedder;

    Newcomer(Model model, Card card, SketchCache sketches, Embedder embedder) {
        this.card = card;
        this.gist = model.gist(card.title(), card.summary());
        this.sketches = sketches;
        this.embedder = embedder;
    }

    /**
     * To be read with the save. It gives a function to call once the memory is saved, which adds the memories alike in
     * meaning to those alike in wording.
     *
     * @param eligible a condition on a row of {@code memory_nodes} named {@code m}
     */
    public Query<UnaryOperator<List<Card>>> similar(List<String> projectIds, Sql eligible) {
        List<String> alike = gist.map(own -> sketches.closest(projectIds, own, LEAST_LIKENESS))
                .orElse(List.of());
        return firstEligible(alike, projectIds, eligible).map(byMeaning -> byWording -> {
            // The next save may come before this one is embedded.
            gist.ifPresent(own -> sketches.put(card.projectId(), card.id(), own.sketch()));
            embedder.wake();
            return together(byWording, byMeaning);
        });
    }

    private static Query<List<Card>> firstEligible(List<String> ids, List<String> projectIds, Sql eligible) {
        if (ids.isEmpty()) {
            return Query.constant(List.of());
        }
        Sql first = Sql.of("""
                SELECT alike.key AS place, m.id FROM json_each(?) alike CROSS JOIN memory_nodes m ON m.id = alike.value
                WHERE +m.project_id IN (?) AND (?) LIMIT\s""" + SimilarMemories.MOST_NAMED, Json.write(ids), projectIds, eligible);
        return Query.list(
                Sql.of(
                        "SELECT " + Cards.COLUMNS
                                + " FROM (?) best CROSS JOIN memory_nodes n ON n.id = best.id ORDER BY place",
                        first),
                Cards::card);
    }

    private static List<Card> together(List<Card> byWording, List<Card> byMeaning) {
        Map<String, Card> cards = new LinkedHashMap<>();
        byWording.forEach(each -> cards.put(each.id(), each));
        byMeaning.forEach(each -> cards.putIfAbsent(each.id(), each));
        return cards.values().stream().limit(SimilarMemories.MOST_NAMED).toList();
    }
}
