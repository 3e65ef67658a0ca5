package memorymcp.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import memorymcp.search.Token.Kind;

/**
 * A query as terms. No character is syntax, except that words between double quotes are also a phrase.
 *
 * @param phrases the {@link Outline#termHash hashes} of each phrase's words, in order
 */
record ParsedQuery(List<QueryTerm> terms, List<int[]> phrases) {
    /** Bounds the look-ups for a pasted stack trace, whose first lines say the most. */
    private static final int MOST_TERMS = 128;

    private static final double WHOLE_WEIGHT = 0.6;
    private static final double ROOT_WEIGHT = 0.3;
    private static final double CHARACTER_WEIGHT = 0.6;
    private static final double GUESS_WEIGHT = 0.7;

    static ParsedQuery of(String text) {
        List<Token> tokens = Analyzer.tokens(text);
        boolean hasSubject = false;
        for (Token token : tokens) {
            hasSubject |= token.isContent();
        }
        List<QueryTerm> terms = new ArrayList<>();
        Map<String, Integer> indexes = new HashMap<>();
        int position = 0;
        for (Token token : tokens) {
            position += token.advances() ? 1 : 0;
            double weight = weight(token.kind(), hasSubject);
            int index = indexes.getOrDefault(token.term(), terms.size());
            QueryTerm term = new QueryTerm(token, position, Outline.spellingHash(token, text), weight, index);
            if (index < terms.size() && weight > terms.get(index).weight()) {
                terms.set(index, term);
            } else if (index == terms.size() && index < MOST_TERMS) {
                indexes.put(token.term(), index);
                terms.add(term);
            }
        }
        return new ParsedQuery(terms, phrases(text, tokens));
    }

    /** Adds stored terms that may be what was meant, by the index of the term they stand for. */
    ParsedQuery withGuesses(Map<Integer, List<String>> guesses) {
        List<QueryTerm> all = new ArrayList<>(terms);
        Set<String> present = new HashSet<>();
        for (QueryTerm term : terms) {
            present.add(term.term());
        }
        for (Map.Entry<Integer, List<String>> entry : guesses.entrySet()) {
            QueryTerm meant = terms.get(entry.getKey());
            Token written = meant.token();
            for (String guess : entry.getValue()) {
                if (present.add(guess)) {
                    Token token = new Token(guess, guess, written.kind(), false, written.start(), written.end());
                    all.add(new QueryTerm(token, meant.position(), -1, meant.weight() * GUESS_WEIGHT, entry.getKey()));
                }
            }
        }
        return new ParsedQuery(all, phrases);
    }

    private static double weight(Kind kind, boolean hasSubject) {
        if (kind == Kind.STOP) {
            return hasSubject ? 0 : 1;
        }
        if (kind == Kind.WHOLE) {
            return WHOLE_WEIGHT;
        }
        return kind == Kind.ROOT ? ROOT_WEIGHT : kind == Kind.CHARACTER ? CHARACTER_WEIGHT : 1;
    }

    private static List<int[]> phrases(String text, List<Token> tokens) {
        List<int[]> phrases = new ArrayList<>();
        int opened = -1;
        for (int i = 0; i < text.length(); i++) {
            if ("\"“”„«»「」".indexOf(text.charAt(i)) < 0) {
                continue;
            }
            if (opened >= 0) {
                int[] words = new int[tokens.size()];
                int count = 0;
                for (Token token : tokens) {
                    if (token.advances()
                            && token.kind() != Kind.CHARACTER
                            && token.start() > opened
                            && token.end() <= i) {
                        words[count++] = Outline.termHash(token.term());
                    }
                }
                if (count > 1) {
                    phrases.add(Arrays.copyOf(words, count));
                }
            }
            opened = opened < 0 ? i : -1;
        }
        return phrases;
    }
}
