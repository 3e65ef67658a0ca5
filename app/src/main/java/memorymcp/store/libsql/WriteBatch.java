package memorymcp.store.libsql;

import memorymcp.memory.Ids;
import memorymcp.store.Database.Outcome;
import memorymcp.store.Database.Transaction;
import memorymcp.store.Sql;

/**
 * A transaction as one batch that is safe to send again. It stores a receipt with a random id, so a second run breaks
 * the receipt's constraint before any of the caller's statements.
 *
 * <p>As in the local database, the reads run before the commit, so a failed read cannot hide a stored write. After a
 * refusal the same steps read a fresh snapshot instead.
 */
final class WriteBatch {
    private static final Sql CREATE_RECEIPTS =
            Sql.of("CREATE TABLE IF NOT EXISTS memory_receipts (id TEXT NOT NULL UNIQUE, written_at INTEGER NOT NULL)");

    /** Looks at the oldest few alone, so it needs no index. A week outlasts a laptop that sleeps during a retry. */
    private static final Sql PRUNE_RECEIPTS = Sql.of("""
            DELETE FROM memory_receipts WHERE rowid IN (SELECT rowid FROM memory_receipts ORDER BY rowid LIMIT 4)
              AND written_at < unixepoch() - 7 * 86400""");

    private final String receipt = Ids.randomHex() + Ids.randomHex();
    private final Batch batch = new Batch();
    private final int statementCount;
    private final int readCount;
    private final int receiptStep;
    private final int firstStatement;
    private final int firstRead;
    private final int commit;

    WriteBatch(Transaction transaction) {
        statementCount = transaction.statements().size();
        readCount = transaction.thenRead().size();
        batch.add(null, Sql.of("PRAGMA foreign_keys = ON"));
        int begin = batch.add(null, Sql.of("BEGIN IMMEDIATE"));
        int create = batch.add(Batch.ok(begin), CREATE_RECEIPTS);
        receiptStep =
                batch.add(Batch.ok(create), Sql.of("INSERT INTO memory_receipts VALUES (?, unixepoch())", receipt));
        int prune = batch.add(Batch.ok(receiptStep), PRUNE_RECEIPTS);
        firstStatement = batch.size();
        batch.addChain(Batch.ok(prune), transaction.statements());
        int written = batch.size() - 1;
        if (readCount == 0) {
            firstRead = batch.size();
        } else {
            batch.add(Batch.notOk(written), Sql.of("ROLLBACK"));
            int snapshot = batch.add(Batch.notOk(written), Sql.of("BEGIN DEFERRED"));
            firstRead = batch.size();
            batch.addChain(Batch.eitherOk(written, snapshot), transaction.thenRead());
        }
        commit = batch.add(Batch.bothOk(written, batch.size() - 1), Sql.of("COMMIT"));
        batch.add(Batch.notOk(commit), Sql.of("ROLLBACK"));
    }

    Batch batch() {
        return batch;
    }

    /** Gives a row once any attempt has committed. */
    Sql findReceipt() {
        return Sql.of("SELECT 1 FROM memory_receipts WHERE id = ?", receipt);
    }

    boolean committedEarlier(Reply reply) {
        return reply.brokeConstraint(receiptStep);
    }

    boolean noEarlierCommit(Reply reply) {
        return reply.succeeded(receiptStep);
    }

    /** A deferred constraint refused the commit, so the reads saw rows that are gone. */
    boolean refusedAtCommit(Reply reply) {
        return reply.brokeConstraint(commit);
    }

    Outcome outcome(Reply reply) throws Failure {
        if (reply.succeeded(commit) || committedEarlier(reply)) {
            return new Outcome(Outcome.COMMITTED, reply.rows(firstRead, readCount));
        }
        for (int index = 0; index < statementCount; index++) {
            if (reply.brokeConstraint(firstStatement + index)) {
                return new Outcome(index, reply.rows(firstRead, readCount));
            }
        }
        int lastWrite = firstStatement + statementCount - 1;
        throw reply.failure(reply.succeeded(lastWrite) ? commit : lastWrite);
    }
}
