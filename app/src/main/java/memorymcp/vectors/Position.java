package memorymcp.vectors;

import memorymcp.store.Query;
import memorymcp.store.Sql;

/** How far a model's rows in {@code memory_vectors} go, or have been read. Discarding them all starts a new epoch. */
record Position(long epoch, long id) {
    static final Position NONE = new Position(0, 0);

    /** {@link #NONE} while the database does not know the model. */
    static Query<Position> latest(Model model) {
        return Query.first(
                        Sql.of("SELECT epoch, latest FROM memory_vector_models WHERE id = ?", model.id()),
                        row -> new Position(row.integer("epoch"), row.integer("latest")))
                .map(listed -> listed.orElse(NONE));
    }
}
