package memorymcp.mcp.tools;

import java.util.List;
import java.util.Optional;
import memorymcp.json.JsonObject;
import memorymcp.memory.Card;
import memorymcp.memory.Limits;
import memorymcp.memory.Texts;

/** Parts of results that several tools share, each beside its schema. */
final class Results {
    static final JsonObject SUMMARY =
            new Shape().texts("id", "title", "summary", "updated_at").objectOrNull();
    static final JsonObject MENTIONS = new Shape().texts("id", "title").array();

    private Results() {}

    /** Adds {@code found} and {@code summary}. */
    static JsonObject withSummary(JsonObject result, Optional<Card> summary) {
        return result.put("found", summary.isPresent())
                .put(
                        "summary",
                        summary.map(card -> mention(card)
                                        .put("summary", summary(card))
                                        .put("updated_at", card.updatedAt()))
                                .orElse(null));
    }

    static List<JsonObject> mentions(List<Card> cards) {
        return cards.stream().map(Results::mention).toList();
    }

    static JsonObject mention(Card card) {
        return new JsonObject().put("id", card.id()).put("title", title(card));
    }

    /** The fields of a search result. */
    static JsonObject light(Card card) {
        return mention(card)
                .put("summary", summary(card))
                .put("memory_type", card.type())
                .put("level", card.type().level())
                .put("importance", card.importance())
                .put("updated_at", card.updatedAt());
    }

    static Shape lightShape() {
        return new Shape()
                .texts("id", "title", "summary", "memory_type", "level", "updated_at")
                .always("importance", Shape.NUMBER);
    }

    /** Other programs may have stored text past our limits; a reply is bounded all the same. */
    static String title(Card card) {
        return Texts.shorten(card.title(), Limits.SUMMARY);
    }

    private static String summary(Card card) {
        return Texts.shorten(card.summary(), card.type().isAtomic() ? Limits.SUMMARY : Limits.CONTENT_PAGE);
    }
}
