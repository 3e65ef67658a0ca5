package memorymcp.search;

import java.util.List;
import memorymcp.search.Token.Kind;

/** Decides whether a node shares enough with a query to be shown at all, however it compares with other nodes. */
final class Evidence {
    private static final double COMMON_WORD = 0.4;
    private static final double GRAM = 0.5;
    private static final double LEAST_SHARE = 0.25;

    private final List<QueryTerm> terms;
    private final double[] telling;
    private final double needed;

    Evidence(ParsedQuery query, Candidates candidates) {
        terms = query.terms();
        telling = new double[terms.size()];
        double asked = 0;
        for (int slot = 0; slot < telling.length; slot++) {
            QueryTerm term = terms.get(slot);
            if (term.isLookedUp() && term.kind() != Kind.ROOT && term.kind() != Kind.CHARACTER) {
                telling[slot] = term.kind() == Kind.GRAM ? GRAM : CommonWords.contains(term.term()) ? COMMON_WORD : 1;
                asked += term.standsFor() == slot && candidates.frequency(slot) == 0 ? telling[slot] : 0;
            }
        }
        needed = asked * LEAST_SHARE;
    }

    boolean suffices(double[] frequencies) {
        double found = 0;
        for (int slot = 0; slot < terms.size(); slot++) {
            found += frequencies[slot] > 0 ? telling[slot] : 0;
        }
        return found > needed;
    }
}
