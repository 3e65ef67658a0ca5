package memorymcp.bench;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Retrieval measures, as means over the queries added so far. */
final class Scores {
    private int queries;
    private double hits;
    private double recall;
    private double reciprocalRanks;

    /** Each result is the ids that one stored memory stands for: a server may keep identical memories once. */
    void add(List<Set<String>> results, Set<String> relevant) {
        queries++;
        Set<String> found = new HashSet<>();
        for (int rank = 1; rank <= Math.min(10, results.size()); rank++) {
            boolean first = found.isEmpty();
            results.get(rank - 1).stream().filter(relevant::contains).forEach(found::add);
            if (first && !found.isEmpty()) {
                hits += rank <= 5 ? 1 : 0;
                reciprocalRanks += 1.0 / rank;
            }
        }
        recall += (double) found.size() / relevant.size();
    }

    double hitAt5() {
        return hits / queries;
    }

    double recallAt10() {
        return recall / queries;
    }

    double mrrAt10() {
        return reciprocalRanks / queries;
    }
}
