package memorymcp.search;

import memorymcp.search.Token.Kind;

/**
 * One distinct term of a query.
 *
 * @param token its first occurrence
 * @param position among the query's words
 * @param spelling see {@link Outline#spellingHash}
 * @param weight 1 for an ordinary word; 0 for one that only counts inside a phrase
 * @param standsFor the index of the term that this one corrects or completes, else its own index
 */
record QueryTerm(Token token, int position, int spelling, double weight, int standsFor) {
    String term() {
        return token.term();
    }

    Kind kind() {
        return token.kind();
    }

    boolean isLookedUp() {
        return weight > 0;
    }
}
