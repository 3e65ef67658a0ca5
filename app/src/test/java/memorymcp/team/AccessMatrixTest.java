package memorymcp.team;

import static memorymcp.team.Team.SHOP;
import static memorymcp.team.Team.VAULT;
import static memorymcp.testing.ToolClient.object;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import memorymcp.memory.Ids;
import memorymcp.project.ProjectIds;
import memorymcp.testing.Reply;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import memorymcp.testing.ToolClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every tool and resource, for every role, against a granted project, a foreign one and a teammate's private branch. */
@Tag(Sandbox.BOTH_BACKENDS)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AccessMatrixTest {
    private static final String SECRET = "zanzibar";

    /** The ids of one project or global branch, or made-up ones of the same shape. */
    record Nodes(String remote, String project, String memory, String summary, String task) {
        String masked(String text) {
            return text.replace(project, "PROJECT")
                    .replace(memory, "MEMORY")
                    .replace(summary, "SUMMARY")
                    .replace(task, "TASK");
        }
    }

    /** A tool call that refers to some nodes. */
    record Use(String tool, String how, Function<Nodes, Object[]> arguments) {
        boolean writes() {
            return !tool.startsWith("get_") && !tool.startsWith("search_");
        }

        Reply by(Member member, Nodes nodes) {
            return member.attempt(tool, arguments.apply(nodes));
        }

        @Override
        public String toString() {
            return tool + " by " + how;
        }
    }

    private final Nodes nowhere = new Nodes(
            "example.com/acme/none", ProjectIds.derive("none"), Ids.newMemory(), Ids.newSummary(), Ids.newMemory());
    private final Map<String, Member> members = new HashMap<>();
    private Sandbox sandbox;
    private TestServer owner;
    private Nodes shop;
    private Nodes vault;
    private Nodes outsidersOwn;
    private String anchor;

    @BeforeAll
    void fillTwoProjects() {
        sandbox = new Sandbox();
        Team team = Team.in(sandbox).serve();
        owner = sandbox.start();
        members.put("reader", team.member("reader1", "reader", SHOP));
        members.put("writer", team.member("writer1", "writer", SHOP));
        members.put("admin", team.member("admin1", "admin"));
        Member outsider = team.member("outsider", "writer", VAULT);
        shop = fill(members.get("writer"), SHOP, "basket");
        vault = fill(outsider, VAULT, SECRET);
        anchor = members.get("writer").remember("Anchor", "One end of every link");
        outsidersOwn = new Nodes(
                VAULT,
                Ids.globalOf("outsider"),
                outsider.remember("Private " + SECRET, "Diary", "scope", "global", "files", "src/app.js"),
                outsider.call("upsert_global_summary", "title", SECRET, "summary", "Diary")
                        .text("/summary_id"),
                nowhere.task());
    }

    @AfterAll
    void close() throws Exception {
        sandbox.close();
    }

    private static Nodes fill(Member member, String remote, String word) {
        Reply summary = member.call(
                "upsert_project_summary", "remote_url", remote, "title", word, "summary", word, "display_name", word);
        String task = member.call("upsert_task_summary", "remote_url", remote, "title", word, "summary", word)
                .text("/task_id");
        String memory = member.remember(
                "Rotate the " + word + " keys",
                "Keys rotate every week",
                "remote_url",
                remote,
                "task_id",
                task,
                "files",
                "src/app.js");
        return new Nodes(remote, summary.text("/project_id"), memory, summary.text("/summary_id"), task);
    }

    private static Object[] with(Object... arguments) {
        return arguments;
    }

    private static Object[] text(Object... more) {
        return Stream.concat(Stream.of("title", "Note " + UUID.randomUUID(), "summary", "Text"), Stream.of(more))
                .toArray();
    }

    private List<Use> uses() {
        List<Use> uses = new ArrayList<>();
        for (String by : List.of("remote_url", "project_id")) {
            Function<Nodes, String> name = by.equals("remote_url") ? Nodes::remote : Nodes::project;
            uses.add(new Use("get_project_summary", by, n -> with(by, name.apply(n))));
            uses.add(new Use("get_task_summary", by, n -> with(by, name.apply(n))));
            uses.add(new Use("search_memory_light", by, n -> with(by, name.apply(n), "query", "keys")));
            for (String tool :
                    List.of("remember_fact", "remember_decision", "upsert_project_summary", "upsert_task_summary")) {
                uses.add(new Use(tool, by, n -> text(by, name.apply(n))));
            }
        }
        uses.add(new Use(
                "get_project_summary",
                "id beside a granted remote",
                n -> with("project_id", n.project(), "remote_url", SHOP)));
        uses.add(new Use(
                "remember_fact",
                "id beside a granted remote",
                n -> text("project_id", n.project(), "remote_url", SHOP)));
        uses.add(new Use("get_task_summary", "task_id", n -> with("task_id", n.task())));
        uses.add(new Use("search_memory_light", "task_id", n -> with("query", "keys", "task_id", n.task())));
        uses.add(new Use(
                "search_memory_light",
                "task_id in all projects",
                n -> with("query", "keys", "scope", "global", "task_id", n.task())));
        uses.add(new Use("get_memory_detail", "memory", n -> with("id", n.memory())));
        uses.add(new Use("get_memory_detail", "summary", n -> with("id", n.summary())));
        uses.add(new Use("get_memory_detail", "task", n -> with("id", n.task())));
        uses.add(new Use("get_memory_detail", "project", n -> with("id", n.project())));
        for (String tool : List.of("remember_fact", "remember_decision")) {
            uses.add(new Use(tool, "task_id", n -> text("task_id", n.task())));
            uses.add(new Use(tool, "supersedes", n -> text("supersedes", n.summary())));
        }
        uses.add(new Use("upsert_task_summary", "task_id", n -> text("task_id", n.task())));
        uses.add(new Use("upsert_task_summary", "parent_task_id", n -> text("parent_task_id", n.task())));
        uses.add(new Use("update_memory", "memory", n -> with("id", n.memory(), "importance", 0.9)));
        uses.add(new Use("update_memory", "summary", n -> with("id", n.summary(), "status", "active")));
        uses.add(new Use("update_memory", "task", n -> with("id", n.task(), "verified", true)));
        uses.add(new Use(
                "link_memories", "from_id", n -> with("from_id", n.memory(), "to_id", anchor, "relation", "affects")));
        uses.add(new Use(
                "link_memories", "to_id", n -> with("from_id", anchor, "to_id", n.memory(), "relation", "affects")));
        uses.add(new Use(
                "link_memories", "project", n -> with("from_id", anchor, "to_id", n.project(), "relation", "affects")));
        uses.add(new Use(
                "link_memories",
                "supersedes",
                n -> with("from_id", anchor, "to_id", n.summary(), "relation", "supersedes")));
        uses.add(new Use(
                "link_memories",
                "removal",
                n -> with("from_id", anchor, "to_id", n.memory(), "relation", "affects", "remove", true)));
        uses.add(new Use("get_global_summary", "nothing", n -> with()));
        uses.add(new Use("upsert_global_summary", "nothing", n -> text()));
        return uses;
    }

    Stream<Arguments> everyRoleAndUse() {
        return Stream.of("reader", "writer", "admin")
                .flatMap(role -> uses().stream().map(use -> Arguments.of(role, use)));
    }

    Stream<Arguments> everyRoleAndReference() {
        return everyRoleAndUse().filter(pair -> !((Use) pair.get()[1]).how().equals("nothing"));
    }

    @Test
    void coversEveryTool() {
        assertThat(members.get("reader")
                        .request("tools/list", object())
                        .at("/result/tools")
                        .findValuesAsString("name"))
                .hasSize(12)
                .hasSameElementsAs(uses().stream().map(Use::tool).toList());
    }

    @ParameterizedTest
    @MethodSource("everyRoleAndUse")
    void aGrantedProjectIsReadByAllAndWrittenByWriters(String role, Use use) {
        List<String> before = contents();
        Reply reply = use.by(members.get(role), shop);

        boolean refused = role.equals("reader") && use.writes();
        assertThat(reply.isError()).as(reply.message()).isEqualTo(refused);
        if (refused) {
            assertThat(reply.message()).contains("role reader", "nothing was saved");
            assertThat(contents()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @MethodSource("everyRoleAndReference")
    void aForeignProjectLooksLikeOneThatDoesNotExist(String role, Use use) {
        if (!role.equals("admin")) {
            assertIndistinguishable(members.get(role), use, vault, nowhere);
        } else if (use.how().equals("remote_url") || use.how().equals("project_id")) {
            assertThat(use.by(members.get(role), vault).isError()).isFalse();
        } else if (use.tool().equals("get_memory_detail")) {
            assertThat(use.by(members.get(role), vault).message()).contains("\"found\":true");
        } else {
            assertThat(use.by(members.get(role), vault).message()).doesNotContain("not granted", "not a known id");
        }
    }

    Stream<Arguments> everyRoleAndId() {
        // With a remote beside it, an unknown id is passed over by those who are granted every project.
        return everyRoleAndReference()
                .filter(pair -> !((Use) pair.get()[1]).how().contains("remote"));
    }

    @ParameterizedTest
    @MethodSource("everyRoleAndId")
    void aTeammatesGlobalBranchLooksLikeOneThatDoesNotExist(String role, Use use) {
        Nodes nobodys = new Nodes(VAULT, Ids.globalOf("nobody"), nowhere.memory(), nowhere.summary(), nowhere.task());
        assertIndistinguishable(members.get(role), use, outsidersOwn, nobodys);
    }

    private void assertIndistinguishable(Member member, Use use, Nodes hidden, Nodes absent) {
        List<String> before = contents();
        Reply reply = use.by(member, hidden);

        assertThat(hidden.masked(reply.message()))
                .isEqualTo(absent.masked(use.by(member, absent).message()))
                .doesNotContain(SECRET);
        assertThat(reply.isError() || reply.text("/found").equals("false"))
                .as(reply.message())
                .isTrue();
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reader", "writer", "admin"})
    void aSearchOfAllProjectsKeepsToTheGrant(String role) {
        Member member = members.get(role);
        List<String> visible = role.equals("admin") ? List.of(shop.memory(), vault.memory()) : List.of(shop.memory());

        assertThat(member.search("rotate keys", "scope", "global", "include_inactive", true)
                        .ids())
                .hasSameElementsAs(visible);
        assertThat(member.call("search_memory_light", "file", "src/app.js", "scope", "global")
                        .ids())
                .hasSameElementsAs(visible);
        assertThat(member.search("diary", "scope", "global").ids()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reader", "writer", "admin"})
    void resourcesKeepToTheGrantInBothEras(String role) {
        Member member = members.get(role);
        boolean admin = role.equals("admin");
        for (String list : List.of(
                member.request("resources/list", object()).toString(),
                member.modern("resources/list").body())) {
            assertThat(list).contains(shop.project()).doesNotContain("outsider");
            assertThat(list.contains(vault.project()) || list.contains(SECRET)).isEqualTo(admin);
        }
        for (Function<Nodes, String> uri : List.<Function<Nodes, String>>of(
                n -> "memory://memories/" + n.memory(),
                n -> "memory://projects/" + n.project() + "/summary",
                n -> "memory://projects/" + n.project() + "/task")) {
            assertThat(read(member, uri, shop)).doesNotContain("\"error\"");
            for (Nodes hidden : admin ? List.of(outsidersOwn) : List.of(outsidersOwn, vault)) {
                assertThat(read(member, uri, hidden))
                        .contains("Resource not found")
                        .doesNotContain(SECRET, "\"result\"");
                assertThat(admin || read(member, uri, hidden).equals(read(member, uri, nowhere)))
                        .isTrue();
            }
        }
    }

    private static String read(Member member, Function<Nodes, String> uri, Nodes nodes) {
        String params = uri.apply(nodes);
        return nodes.masked(member.post(ToolClient.requestLine(1, "resources/read", object("uri", params)))
                        .body()
                + member.modern("resources/read", "uri", params).body());
    }

    private List<String> contents() {
        return owner.sql("""
                SELECT id || updated_at || status || importance FROM memory_nodes
                UNION ALL SELECT from_id || to_id || relation FROM memory_edges
                UNION ALL SELECT id FROM projects UNION ALL SELECT remote FROM memory_project_remotes ORDER BY 1""");
    }
}
