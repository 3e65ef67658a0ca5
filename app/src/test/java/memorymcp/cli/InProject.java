package memorymcp.cli;

import java.util.stream.Stream;
import memorymcp.testing.Repo;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A repository, a user's shell in it, and an agent's server on the same database. */
abstract class InProject {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    final Repo repo = sandbox.repo("shop").origin("git@example.com:acme/shop.git");
    final Shell shell = new Shell(sandbox, repo.path());
    final TestServer agent = sandbox.start("MEMORY_WORKSPACE", repo.path());

    Shell terminal(String typed, Object... variables) {
        return new Shell(sandbox, repo.path(), variables).onTerminal(60, typed);
    }

    String task(String title, Object... more) {
        Object[] arguments = Stream.concat(Stream.of("title", title, "summary", "Under way."), Stream.of(more))
                .toArray();
        return agent.call("upsert_task_summary", arguments).text("/task_id");
    }

    /** Dates all that is stored so far to 2020-01-01. */
    void age() {
        agent.execute("UPDATE memory_nodes SET updated_at = '2020-01-01T00:00:00.000Z'");
    }

    /** Adds "Note 1" to "Note N" as another program would: with no closure rows and no index entries. */
    void addRows(int count) {
        String project = agent.call("upsert_project_summary", "title", "Shop", "summary", "A shop.")
                .text("/project_id");
        agent.execute("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
                INSERT INTO memory_nodes (id, project_id, parent_id, level, memory_type, title, summary, importance, status, created_at, updated_at)
                SELECT printf('mem_%016x', i), ?, ?, 'atomic', 'fact', 'Note ' || i, 'Text', 0.1, 'active',
                    '2020-01-01T00:00:00.000Z', '2020-01-01T00:00:00.000Z' FROM n""", count, project, project);
    }
}
