package memorymcp.transfer;

import memorymcp.json.JsonObject;
import memorymcp.memory.MemoryType;
import org.jspecify.annotations.Nullable;

/** An earlier text of a memory. */
record RevisionEntry(
        String memoryId,
        long number,
        String writtenAt,
        @Nullable String author,
        MemoryType type,
        double importance,
        Wording wording) {

    static RevisionEntry from(Fields fields) {
        return new RevisionEntry(
                fields.key("memory_id"),
                fields.count("revision"),
                fields.time("written_at"),
                fields.keyOrNull("author"),
                fields.choice("memory_type", MemoryType.SEARCHABLE),
                fields.number("importance", 0, 1),
                new Wording(fields.text("title"), fields.text("summary"), fields.textOrNull("content")));
    }

    JsonObject toJson() {
        return new JsonObject()
                .put("record", "revision")
                .put("memory_id", memoryId)
                .put("revision", number)
                .put("written_at", writtenAt)
                .putIfAny("author", author)
                .put("memory_type", type)
                .put("importance", importance)
                .put("title", wording.title())
                .put("summary", wording.summary())
                .putIfAny("content", wording.content());
    }

    RevisionEntry rewritten(Wording newWording) {
        return new RevisionEntry(memoryId, number, writtenAt, author, type, importance, newWording);
    }
}
