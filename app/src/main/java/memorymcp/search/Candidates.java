package memorymcp.search;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import memorymcp.memory.Card;
import memorymcp.store.Cards;
import memorymcp.store.Query;
import memorymcp.store.Row;
import memorymcp.store.Sql;

/**
 * What one read of the index gives: the most promising nodes, and the statistics to rank them by.
 *
 * @param frequencies for each query term, how many nodes of the searched projects have it
 * @param skippedPostings whether the weakest postings of common terms went unread
 * @param nearKeys for the index of a term that nothing has, the stored keys that look like it, without their scope
 */
record Candidates(
        List<Candidate> nodes,
        long documents,
        double titleLength,
        double bodyLength,
        Map<Integer, Long> frequencies,
        boolean skippedPostings,
        Map<Integer, List<String>> nearKeys) {

    /**
     * @param shown the node to show, which need not be the one that matched
     * @param postings each a query term's index times {@link IndexKeys#LEVELS}, plus its level, separated by commas
     */
    record Candidate(Card shown, Outline outline, long titleLength, long bodyLength, String postings) {}

    /*
     * Lists are read in order of what they add to a score, until the budget is spent. The sum in `rarity` follows
     * log(documents / frequency), which not every SQLite can compute. `ranked` is consumed in order, so the filter
     * runs only until enough nodes have passed it. The row without a node carries the statistics.
     */
    private static final String SQL = """
            WITH scopes AS MATERIALIZED (SELECT * FROM memory_search_scopes WHERE ?),
            asked AS MATERIALIZED (
              SELECT json_extract(value, '$[0]') AS slot, json_extract(value, '$[1]') AS term,
                json_extract(value, '$[2]') AS weight, json_extract(value, '$[3]') AS word,
                json_extract(value, '$[4]') AS opening
              FROM json_each(?)),
            lists AS MATERIALIZED (
              SELECT slot, weight, scope || asked.term || '!' AS stem, substr(l.term, -1) + 0 AS level, l.doc AS size
              FROM asked CROSS JOIN scopes CROSS JOIN memory_search_lists l
              ON l.term >= scope || asked.term || '!0' AND l.term <= scope || asked.term || '!9'),
            counts AS MATERIALIZED (
              SELECT slot, sum(size) AS frequency, 1.0 * sum(size) / (SELECT sum(documents) FROM scopes) AS share
              FROM lists GROUP BY slot),
            rated AS (
              SELECT lists.*, weight * (1 / (1 + 3 * share) + 1 / (1 + 24 * share) + 1 / (1 + 192 * share)
                + 1 / (1 + 1536 * share)) AS rarity
              FROM lists JOIN counts USING (slot)),
            chosen AS MATERIALIZED (
              SELECT slot, stem, rarity, max(level) AS deepest, sum(size) AS size FROM (
                SELECT *, sum(size) OVER (ORDER BY rarity * (9 - level) DESC ROWS UNBOUNDED PRECEDING) - size AS spent
                FROM rated)
              WHERE spent < ? GROUP BY stem),
            ranked AS (
              SELECT p.doc & ? AS document, sum(rarity * (9 - substr(p.term, -1))) AS score,
                group_concat(slot * 8 + substr(p.term, -1)) AS postings
              FROM chosen CROSS JOIN memory_search_postings p ON p.term >= stem AND p.term <= stem || deepest
              GROUP BY 1 ORDER BY 2 DESC, 1 DESC LIMIT -1),
            best AS MATERIALIZED (
              SELECT document, postings, ? AS shown
              FROM ranked CROSS JOIN memory_search_documents d ON d.id = document
              CROSS JOIN memory_nodes m ON m.id = d.node_id
              WHERE (?) AND shown IS NOT NULL LIMIT ?)
            SELECT CASE WHEN r.document IS NULL THEN json_object(
                'documents', (SELECT sum(documents) FROM scopes),
                'title', (SELECT total(title_length) / sum(documents) FROM scopes),
                'body', (SELECT total(body_length) / sum(documents) FROM scopes),
                'skipped', (SELECT total(size) FROM lists) - (SELECT total(size) FROM chosen),
                'counts', json((SELECT json_group_array(json_array(slot, frequency)) FROM counts)),
                'near', json((SELECT json_group_array(json_array(slot, near)) FROM (?))))
              END AS statistics, r.postings, d.title_length, d.body_length, d.outline, ?
            FROM (SELECT NULL AS document, NULL AS postings, NULL AS shown UNION ALL SELECT * FROM best) r
            LEFT JOIN memory_search_documents d ON d.id = r.document
            LEFT JOIN memory_nodes n ON n.id = r.shown""";

    /** A coarse net for {@link Spelling}: keys that go on from the word, or have at most one letter that it lacks. */
    private static final String NEAR_KEYS = """
            SELECT DISTINCT slot, rtrim(substr(l.term, 9), '01234567') AS near
            FROM (SELECT * FROM asked WHERE word IS NOT NULL
                  AND (slot NOT IN (SELECT slot FROM counts) OR NOT EXISTS (SELECT 1 FROM best)) LIMIT 6) unknown
            CROSS JOIN scopes CROSS JOIN memory_search_lists l
            ON l.term >= scope || opening AND l.term <= scope || opening || char(1114111)
            WHERE substr(l.term, 9, length(word)) = word
              OR (length(l.term) - 9 - length(word) BETWEEN -3 AND 3
                AND length(trim(substr(l.term, 9), word || '!$01234567')) <= 1)
            LIMIT 2000""";

    /**
     * @param budget about how many postings to read
     * @param count how many nodes to return at most
     */
    static Query<Candidates> query(ParsedQuery query, SearchFilter filter, long budget, int count, boolean guessing) {
        List<List<?>> asked = new ArrayList<>();
        for (int slot = 0; slot < query.terms().size(); slot++) {
            QueryTerm term = query.terms().get(slot);
            if (guessing && term.isLookedUp() && Spelling.isOpenToGuesses(term.token())) {
                String word = term.token().word();
                asked.add(List.of(slot, term.term(), term.weight(), word, Spelling.opening(word)));
            } else if (term.isLookedUp()) {
                asked.add(List.of(slot, term.term(), term.weight()));
            }
        }
        Sql sql = Sql.of(
                SQL,
                filter.scopes(),
                Json.write(asked),
                budget,
                IndexKeys.DOCUMENT_MASK,
                filter.shownId(),
                filter.matched(),
                count,
                Sql.of(NEAR_KEYS),
                Sql.of(Cards.COLUMNS));
        return Query.list(sql, row -> row).map(Candidates::decode);
    }

    long frequency(int slot) {
        return frequencies.getOrDefault(slot, 0L);
    }

    private static Candidates decode(List<Row> rows) {
        List<Candidate> nodes = new ArrayList<>();
        JsonObject statistics = new JsonObject();
        for (Row row : rows) {
            if (row.value("statistics") != null) {
                statistics = Json.parseObject(row.text("statistics"));
            } else if (row.value("id") != null) {
                nodes.add(new Candidate(
                        Cards.card(row),
                        new Outline(row.blob("outline")),
                        row.integer("title_length"),
                        row.integer("body_length"),
                        row.text("postings")));
            }
        }
        Map<Integer, Long> frequencies = new HashMap<>();
        for (List<?> pair : pairs(statistics, "counts")) {
            frequencies.put(((Number) pair.get(0)).intValue(), ((Number) pair.get(1)).longValue());
        }
        Map<Integer, List<String>> nearKeys = new TreeMap<>();
        for (List<?> pair : pairs(statistics, "near")) {
            nearKeys.computeIfAbsent(((Number) pair.get(0)).intValue(), slot -> new ArrayList<>())
                    .add((String) pair.get(1));
        }
        return new Candidates(
                nodes,
                statistics.number("documents").orElse(0).longValue(),
                statistics.number("title").orElse(0).doubleValue(),
                statistics.number("body").orElse(0).doubleValue(),
                frequencies,
                statistics.number("skipped").orElse(0).longValue() > 0,
                nearKeys);
    }

    private static List<List<?>> pairs(JsonObject statistics, String name) {
        List<List<?>> pairs = new ArrayList<>();
        for (Object pair : (List<?>) requireNonNull(statistics.get(name))) {
            pairs.add((List<?>) pair);
        }
        return pairs;
    }
}
