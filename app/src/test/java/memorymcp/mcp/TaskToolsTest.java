package memorymcp.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import memorymcp.memory.Limits;
import memorymcp.testing.Invariants;
import memorymcp.testing.Reply;
import memorymcp.testing.Repo;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag(Sandbox.BOTH_BACKENDS)
class TaskToolsTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final TestServer server = sandbox.server();

    private Reply save(String title, Object... more) {
        return server.call(
                "upsert_task_summary",
                Stream.concat(Stream.of("title", title, "summary", "About " + title), Stream.of(more))
                        .toArray());
    }

    @Test
    void aTitleUpdatesItsOpenTaskAndNeverAnother() {
        String checkout = save("Checkout").text("/task_id");
        String search = save("Search").text("/task_id");

        assertThat(search).isNotEqualTo(checkout);
        assertThat(save("Checkout", "summary", "Half done").text("/task_id")).isEqualTo(checkout);
        Reply current = server.call("get_task_summary");
        assertThat(current.text("/summary/summary")).isEqualTo("Half done");
        assertThat(current.text("/status")).isEqualTo("open");
        assertThat(current.each("/other_tasks", "task_id")).containsExactly(search);
        Invariants.check(server);
    }

    @Test
    void theResultSaysWhenATaskWasStarted() {
        assertThat(server.call("upsert_task_summary", "title", "Coupons", "summary", "a")
                        .text("/created"))
                .isEqualTo("true");
        assertThat(server.call("upsert_task_summary", "title", "Coupons", "summary", "b")
                        .has("/created"))
                .isFalse();
    }

    @Test
    void aFinishedTaskIsKeptAndItsTitleStartsANewOne() {
        String first = save("Release").text("/task_id");
        save("Release", "status", "done");

        assertThat(save("Release", "status", "done").text("/task_id"))
                .as("a repeated call")
                .isEqualTo(first);
        assertThat(server.call("get_task_summary").text("/found")).isEqualTo("false");
        assertThat(server.call("get_task_summary", "task_id", first).text("/status"))
                .isEqualTo("done");
        assertThat(save("Release").text("/task_id")).isNotEqualTo(first);
        save("Release again", "task_id", first, "status", "open");
        assertThat(server.call("get_task_summary").text("/task_id")).isEqualTo(first);
    }

    @Test
    void aSummaryIdWorksWhereverATaskIdDoes() {
        Reply parent = save("Parent");
        String summaryId = parent.text("/summary_id");
        String child = save("Child", "parent_task_id", summaryId).text("/task_id");
        String memory = server.remember("Note", "In the parent", "task_id", summaryId);

        assertThat(save("Renamed", "task_id", summaryId).text("/task_id")).isEqualTo(parent.text("/task_id"));
        assertThat(server.call("get_task_summary", "task_id", summaryId).text("/summary/title"))
                .isEqualTo("Renamed");
        assertThat(server.search("note", "task_id", summaryId).ids()).containsExactly(memory);
        assertThat(server.sql("SELECT parent_id FROM memory_nodes WHERE id = ?", child))
                .containsExactly(parent.text("/task_id"));
        assertThat(server.detail(parent.text("/task_id")).text("/memory/summary"))
                .isEqualTo("About Renamed");
    }

    @Test
    void aSearchInATaskCoversItsSubtreeAndFollowsAMove() {
        String top = save("Top").text("/task_id");
        String other = save("Other").text("/task_id");
        String middle = save("Middle", "parent_task_id", top).text("/task_id");
        String bottom = save("Bottom", "parent_task_id", middle).text("/task_id");
        String deep = server.remember("Deep webhook", "s", "task_id", bottom);
        server.remember("Loose webhook", "s");

        assertThat(server.search("webhook", "task_id", top).ids()).containsExactly(deep);
        save("Middle", "task_id", middle, "parent_task_id", other);
        assertThat(server.search("webhook", "task_id", top).ids()).isEmpty();
        assertThat(server.search("webhook", "task_id", other).ids()).containsExactly(deep);
        assertThat(server.refusal(
                        "upsert_task_summary",
                        "title",
                        "t",
                        "summary",
                        "s",
                        "task_id",
                        other,
                        "parent_task_id",
                        bottom))
                .contains("subtasks");
        assertThat(server.refusal(
                        "upsert_task_summary", "title", "t", "summary", "s", "task_id", other, "parent_task_id", other))
                .contains("subtasks");
        Invariants.check(server);
    }

    @Test
    void subtasksOfDifferentParentsMayShareATitle() {
        String one = save("Write tests", "parent_task_id", save("A").text("/task_id"))
                .text("/task_id");

        assertThat(save("Write tests", "parent_task_id", save("B").text("/task_id"))
                        .text("/task_id"))
                .isNotEqualTo(one);
    }

    @Test
    void nestingHasALimit() {
        String parent = "";
        for (int depth = 1; depth <= Limits.TASK_DEPTH; depth++) {
            parent = save("Level " + depth, "parent_task_id", parent).text("/task_id");
        }

        assertThat(server.refusal("upsert_task_summary", "title", "t", "summary", "s", "parent_task_id", parent))
                .contains("limit is 32");
        assertThat(server.call("get_task_summary").at("/other_tasks")).hasSize(5);
    }

    @Test
    void theTaskOfTheCurrentBranchComesFirst() {
        Repo repo = sandbox.repo("shop");
        String project = save("On main", "workspace_path", repo.path()).text("/project_id");
        repo.git("switch", "-qc", "feature");
        save("On feature", "workspace_path", repo.path());

        repo.git("switch", "-q", "main");
        assertThat(server.call("get_task_summary", "workspace_path", repo.path())
                        .text("/summary/title"))
                .isEqualTo("On main");
        assertThat(server.call("get_task_summary", "project_id", project).text("/summary/title"))
                .isEqualTo("On main");
        repo.git("switch", "-qc", "new");
        assertThat(server.call("get_task_summary", "project_id", project).text("/summary/title"))
                .isEqualTo("On feature");
    }

    @Test
    void anotherProjectsTaskIsNeitherReadNorWritten() {
        String foreign =
                save("Foreign", "remote_url", "https://example.com/a/b").text("/task_id");

        assertThat(server.call("get_task_summary", "task_id", foreign).warnings())
                .contains("not a task of this project");
        assertThat(server.refusal("upsert_task_summary", "title", "t", "summary", "s", "task_id", foreign))
                .contains("task_id");
        assertThat(server.refusal("search_memory_light", "query", "q", "task_id", foreign))
                .contains("task_id");
    }

    @Test
    void anArchivedTaskIsNotOffered() {
        String task = save("Abandoned").text("/task_id");

        server.call("update_memory", "id", task, "status", "archived");

        assertThat(server.call("get_task_summary").text("/found")).isEqualTo("false");
        assertThat(server.detail(task).text("/memory/status")).isEqualTo("archived");
    }
}
