package memorymcp.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import memorymcp.memory.Limits;
import memorymcp.memory.Relation;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag(Sandbox.BOTH_BACKENDS)
class LinkToolsTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final TestServer server = sandbox.server();

    @ParameterizedTest
    @EnumSource(Relation.class)
    void aLinkShowsFromBothEndsUntilRemoved(Relation relation) {
        String from = server.call("upsert_task_summary", "title", "Task", "summary", "s")
                .text("/task_id");
        String to = server.remember("Memory", "s");

        assertThat(server.call("link_memories", "from_id", from, "to_id", to, "relation", relation)
                        .text("/linked"))
                .isEqualTo("true");
        server.call("link_memories", "from_id", from, "to_id", to, "relation", relation);

        assertThat(server.detail(from).at("/memory/links").toString())
                .isEqualTo(
                        "[{\"id\":\"%s\",\"title\":\"Memory\",\"relation\":\"%s\",\"direction\":\"out\"}]",
                        to, relation.wire());
        assertThat(server.detail(to).each("/memory/links", "direction")).containsExactly("in");
        assertThat(server.call("link_memories", "from_id", from, "to_id", to, "relation", relation, "remove", true)
                        .text("/linked"))
                .isEqualTo("false");
        assertThat(server.detail(to).at("/memory/links")).isEmpty();
        assertThat(server.detail(to).text("/memory/status")).isEqualTo("active");
    }

    @Test
    void aSearchForARetiredMemoryGivesItsCurrentSuccessorOnce() {
        String redis = server.remember("Sessions in Redis", "Fast");
        String postgres = server.remember("Sessions in PostgreSQL", "One service less", "supersedes", redis);
        String cookies = server.remember("Signed cookies", "No server state");
        server.call("link_memories", "from_id", cookies, "to_id", postgres, "relation", "supersedes");

        assertThat(server.search("redis").ids()).containsExactly(cookies);
        assertThat(server.search("sessions cookies").ids()).containsExactly(cookies);
        assertThat(server.search("redis", "include_inactive", true).each("/results", "status"))
                .containsExactly("superseded");
        assertThat(server.call("get_project_summary").each("/highlights", "id")).containsExactly(cookies);

        server.call("link_memories", "from_id", cookies, "to_id", postgres, "relation", "supersedes", "remove", true);
        assertThat(server.search("redis").ids()).containsExactly(postgres);
    }

    @Test
    void aSecondSuccessorIsToldOfTheFirstButARepeatIsNot() {
        String old = server.remember("Postgres", "s");
        server.remember("SQLite", "s", "supersedes", old);

        assertThat(server.call("remember_fact", "title", "SQLite", "summary", "s", "supersedes", old)
                        .has("/warnings"))
                .isFalse();
        assertThat(server.call("remember_fact", "title", "MySQL", "summary", "s", "supersedes", old)
                        .text("/warnings/0"))
                .contains(old + " was superseded already");
    }

    @Test
    void aMemoryWithTwoSuccessorsReturnsOnlyWhenBothLinksAreGone() {
        String old = server.remember("Old", "s");
        String one = server.remember("One", "s", "supersedes", old);
        String two = server.remember("Two", "s", "supersedes", old);

        server.call("link_memories", "from_id", one, "to_id", old, "relation", "supersedes", "remove", true);
        assertThat(server.refusal("update_memory", "id", old, "status", "active"))
                .contains(two, "link_memories");
        server.call("link_memories", "from_id", two, "to_id", old, "relation", "supersedes", "remove", true);
        assertThat(server.detail(old).text("/memory/status")).isEqualTo("active");
    }

    @Test
    void cyclesAndUnknownEndsAreRefusedAndNothingIsStored() {
        String a = server.remember("A", "s");
        String c = server.remember("C", "s", "supersedes", server.remember("B", "s", "supersedes", a));

        assertThat(server.refusal("link_memories", "from_id", a, "to_id", c, "relation", "supersedes"))
                .contains("cycle");
        assertThat(server.refusal("link_memories", "from_id", a, "to_id", a, "relation", "affects"))
                .contains("the same");
        assertThat(server.refusal("link_memories", "from_id", a, "to_id", "mem_x", "relation", "affects"))
                .contains("to_id");
        assertThat(server.refusal("remember_fact", "title", "D", "summary", "s", "supersedes", "mem_x"))
                .contains("supersedes");
        assertThat(server.sql("SELECT title FROM memory_nodes WHERE level = 'atomic' AND status = 'active'"))
                .containsExactly("C");
    }

    @Test
    void aRepeatStillSupersedes() {
        String old = server.remember("Port", "8080");
        String current = server.remember("Port", "9090");

        assertThat(server.remember("Port", "9090", "supersedes", old)).isEqualTo(current);
        assertThat(server.detail(old).text("/memory/status")).isEqualTo("superseded");
        assertThat(server.call("remember_fact", "title", "Port", "summary", "9090", "supersedes", current)
                        .warnings())
                .contains("stays active");
    }

    @Test
    void theLinksShownAreBounded() {
        String hub = server.remember("Hub", "s");
        for (int i = 0; i <= Limits.LINKS_SHOWN; i++) {
            server.call(
                    "link_memories",
                    "from_id",
                    server.remember("Spoke " + i, "s"),
                    "to_id",
                    hub,
                    "relation",
                    "depends_on");
        }

        assertThat(server.detail(hub).at("/memory/links")).hasSize(Limits.LINKS_SHOWN);
        assertThat(server.detail(hub).warnings()).contains("50");
    }
}
