package memorymcp.search;

import memorymcp.memory.Card;

/** A search result. Scores are positive, proportional to relevance, and comparable only within one search. */
public record Hit(Card card, double score) {}
