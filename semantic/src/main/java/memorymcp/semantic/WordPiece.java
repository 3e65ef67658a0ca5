package memorymcp.semantic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import memorymcp.json.JsonObject;

/** BERT's way to cut a word: the longest known piece, again and again. */
final class WordPiece implements Vocabulary {
    private final Map<String, Integer> ids = new HashMap<>();
    private final String continuation;
    private final int longestWord;
    private final List<Integer> unknown;

    WordPiece(JsonObject model) {
        JsonObject vocab = model.object("vocab").orElseThrow(() -> Tokenizer.malformed("vocab"));
        for (String piece : vocab.names()) {
            ids.put(
                    piece,
                    vocab.number(piece)
                            .orElseThrow(() -> Tokenizer.malformed("vocab"))
                            .intValue());
        }
        continuation = model.string("continuing_subword_prefix").orElse("##");
        longestWord = model.number("max_input_chars_per_word").orElse(100).intValue();
        unknown = List.of(model.string("unk_token").map(ids::get).orElseThrow(() -> Tokenizer.malformed("unk_token")));
    }

    @Override
    public List<Integer> cut(String word) {
        if (word.codePointCount(0, word.length()) > longestWord) {
            return unknown;
        }
        List<Integer> pieces = new ArrayList<>();
        int start = 0;
        int end = word.length();
        while (start < word.length()) {
            Integer id = ids.get((start == 0 ? "" : continuation) + word.substring(start, end));
            if (id != null) {
                pieces.add(id);
                start = end;
                end = word.length();
            } else if (--end == start) {
                return unknown;
            }
        }
        return pieces;
    }

    @Override
    public Set<String> pieces() {
        return ids.keySet();
    }
}
