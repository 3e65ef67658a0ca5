package memorymcp.semantic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import memorymcp.json.JsonObject;

/** SentencePiece's way to cut a word: the pieces that are likeliest together. */
final class Unigram implements Vocabulary {
    /** How much less likely than the rarest piece an unknown character is, as SentencePiece has it. */
    private static final double UNKNOWN_PENALTY = 10;

    private static final Set<String> SPECIAL = Set.of("<s>", "</s>", "<pad>", "<unk>", "<mask>");

    private final Map<String, Integer> ids = new HashMap<>();
    private final double[] scores;
    private final int unknown;
    private final int longestPiece;

    Unigram(JsonObject model) {
        if (model.isTrue("byte_fallback")) {
            throw new IllegalArgumentException("its byte_fallback is not supported");
        }
        List<?> vocab = model.list("vocab");
        scores = new double[vocab.size()];
        int longest = 0;
        for (int id = 0; id < scores.length; id++) {
            if (!(vocab.get(id) instanceof List<?> entry
                    && entry.size() == 2
                    && entry.get(0) instanceof String piece
                    && entry.get(1) instanceof Number score)) {
                throw Tokenizer.malformed("vocab");
            }
            if (!SPECIAL.contains(piece)) {
                ids.put(piece, id);
            }
            scores[id] = score.doubleValue();
            longest = Math.max(longest, piece.length());
        }
        longestPiece = longest;
        unknown = model.number("unk_id").orElse(-1).intValue();
        if (unknown < 0 || unknown >= scores.length) {
            throw Tokenizer.malformed("unk_id");
        }
        scores[unknown] = Arrays.stream(scores).min().orElseThrow() - UNKNOWN_PENALTY;
    }

    @Override
    public List<Integer> cut(String word) {
        // For each position, the best way to reach it: its score, its last piece, and where that starts.
        double[] best = new double[word.length() + 1];
        int[] piece = new int[best.length];
        int[] from = new int[best.length];
        Arrays.fill(best, 1, best.length, Double.NEGATIVE_INFINITY);
        for (int start = 0; start < word.length(); start = word.offsetByCodePoints(start, 1)) {
            int next = word.offsetByCodePoints(start, 1);
            for (int end = next; end <= Math.min(word.length(), Math.max(next, start + longestPiece)); end++) {
                int id = ids.getOrDefault(word.substring(start, end), end == next ? unknown : -1);
                if (id >= 0 && best[start] + scores[id] > best[end]) {
                    best[end] = best[start] + scores[id];
                    piece[end] = id;
                    from[end] = start;
                }
            }
        }
        List<Integer> pieces = new ArrayList<>();
        int later = -1;
        for (int end = word.length(); end > 0; end = from[end]) {
            if (piece[end] != unknown || later != unknown) {
                pieces.add(piece[end]);
            }
            later = piece[end];
        }
        Collections.reverse(pieces);
        return pieces;
    }

    @Override
    public Set<String> pieces() {
        return ids.keySet();
    }
}
