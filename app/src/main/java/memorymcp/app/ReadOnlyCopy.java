package memorymcp.app;

import java.util.List;
import memorymcp.store.Database;
import memorymcp.store.Row;
import memorymcp.store.Sql;
import memorymcp.store.StorageException;

/** Serves reads of a file that cannot be written from a copy in memory, which can be migrated and indexed. */
final class ReadOnlyCopy implements Database {
    private final Database copy;
    private final String location;
    private final StorageException denial;

    ReadOnlyCopy(Database copy, String location, StorageException denial) {
        this.copy = copy;
        this.location = location;
        this.denial = denial;
    }

    @Override
    public List<List<Row>> read(List<Sql> queries) {
        return copy.read(queries);
    }

    /** Only upkeep, which nobody was promised, may change the copy. */
    @Override
    public Outcome write(Transaction transaction) {
        if (!transaction.incidental()) {
            throw new StorageException(denial.kind(), String.valueOf(denial.getMessage()), denial);
        }
        return copy.write(transaction);
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public void close() {
        copy.close();
    }
}
