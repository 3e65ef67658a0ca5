package memorymcp.search;

import memorymcp.search.Token.Kind;

/**
 * One distinct term of a query.
 *
 * @param token its first occurrence
 * @param spelling see {@link Outline#spellingHash}
 * @param weight 1 for an ordinary word; 0 for one that only counts inside a phrase
 * @param standsFor the index of the term that this one stands in for, else its own index
 * @param isName written like an acronym or a code
 */
record QueryTerm(Token token, int spelling, double weight, int standsFor, boolean isName) {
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
