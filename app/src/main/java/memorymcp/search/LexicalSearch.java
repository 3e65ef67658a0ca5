package memorymcp.search;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import memorymcp.store.Database;
import memorymcp.store.Query;

/** Finds nodes by their words. A search is one round trip, and a second only to follow up a guess or a narrow filter. */
public final class LexicalSearch {
    /** About how many postings a search reads, which bounds its cost however common its words are. */
    private static final int POSTINGS = 2000;

    /** How many more nodes are ranked than are returned. */
    private static final int SPARE_CANDIDATES = 30;

    /** A search whose first read is done. */
    public interface Pending {
        /** The results, best first. */
        List<Hit> finish(Database database);
    }

    private final Clock clock;

    public LexicalSearch(Clock clock) {
        this.clock = clock;
    }

    public Query<Pending> begin(String query, SearchFilter filter, int limit) {
        ParsedQuery parsed = ParsedQuery.of(query);
        if (parsed.terms().isEmpty()) {
            return Query.constant(database -> List.of());
        }
        return Candidates.query(parsed, filter, POSTINGS, limit + SPARE_CANDIDATES, true)
                .map(first -> database -> finish(parsed, filter, limit, first, database));
    }

    private List<Hit> finish(ParsedQuery asked, SearchFilter filter, int limit, Candidates first, Database database) {
        Map<Integer, List<String>> guesses = new TreeMap<>();
        for (Map.Entry<Integer, List<String>> near : first.nearKeys().entrySet()) {
            String word = asked.terms().get(near.getKey()).token().word();
            guesses.put(near.getKey(), Spelling.guesses(word, near.getValue()));
        }
        ParsedQuery query = asked.withGuesses(guesses);
        int count = limit + SPARE_CANDIDATES;
        // The filter turned most nodes down, so those that it accepts may be among the postings that went unread.
        boolean starved = first.skippedPostings() && first.nodes().size() < count;
        Candidates candidates = starved || query.terms().size() > asked.terms().size()
                ? database.read(Candidates.query(query, filter, starved ? Long.MAX_VALUE : POSTINGS, count, false))
                : first;
        return new Ranking(query, candidates, clock.instant()).best(limit);
    }
}
