package memorymcp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import memorymcp.testing.Invariants;
import memorymcp.testing.Sandbox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Sandbox.BOTH_BACKENDS)
class ProjectsCommandTest extends InProject {
    @Test
    void everyWayToNameAProjectLeadsToIt() {
        String id = shell.show(shell.add("Cents", "s")).get("project_id").asString();
        shell.add("Spelling", "s", "--project", "global");
        Shell away = new Shell(sandbox, sandbox.folder("away"));

        for (String name : List.of(
                repo.path().toString(),
                "../shop",
                "~/../shop",
                repo.path().toUri().toString(),
                "https://example.com/Acme/shop",
                "example.com/acme/shop",
                id,
                "SHOP")) {
            assertThat(away.titles("--project", name)).as(name).containsExactly("Cents");
        }
        assertThat(new Shell(sandbox, sandbox.folder("shop/src/deep")).titles()).containsExactly("Cents");
        assertThat(away.titles()).isEmpty();
        assertThat(away.titles("--project", "global")).containsExactly("Spelling");
    }

    @Test
    void aMisspeltProjectIsRefusedRatherThanCreated() {
        shell.add("Cents", "s");

        for (String name : List.of("../shpo", "./scr", "shpo", "proj_000000000000")) {
            assertThat(shell.refusal("add", "t", "s", "--project", name))
                    .startsWith("\"" + name + "\" is no folder, remote or known project.");
        }
        assertThat(shell.refusal("list", "--project", "")).contains("The project is empty");
        assertThat(names()).containsExactlyInAnyOrder("shop", "Global");
        assertThat(shell.titles()).containsExactly("Cents");
    }

    @Test
    void aSharedNameIsNotGuessed() {
        shell.add("One", "s");
        shell.add("Two", "s", "--project", "git@example.com:other/shop.git");

        assertThat(shell.refusal("list", "--project", "shop")).containsPattern("could mean proj_\\w+ or proj_\\w+");
    }

    @Test
    void listsAndRenames() {
        String id = shell.show(shell.add("Cents", "s")).get("project_id").asString();
        task("Refunds");
        age();

        assertThat(shell.ok("projects").out())
                .startsWith("NAME    ID                 MEMORIES  OPEN TASKS  CHANGED\n")
                .contains("shop    " + id + "         1           1  2020-01-01\n  example.com/acme/shop\n");
        assertThat(shell.ok("projects", "rename", "The shop that sells everything")
                        .out())
                .isEqualTo(id + " is now called The shop that sells everything.\n");
        assertThat(names()).contains("The shop that sells everything");
        assertThat(shell.ok("projects", "--json", "list")).isEqualTo(shell.ok("projects", "list", "--json"));
        assertThat(shell.refusal("projects", "rename", " ")).startsWith("The name is empty.");
        assertThat(shell.refusal("projects", "rename", "x", "--project", "global"))
                .contains("cannot be renamed");
    }

    @Test
    void mergesAProjectWhoseFolderIsGoneAfterAsking() {
        shell.add("Here", "s");
        Path old = sandbox.folder("old-shop");
        String oldId = shell.show(shell.add("There", "s", "--project", old.toString()))
                .get("project_id")
                .asString();
        Sandbox.delete(old);

        assertThat(shell.refusal("projects", "merge", "../old-shop", ".")).contains("pass --yes");
        assertThat(shell.titles()).containsExactly("Here");
        assertThat(terminal("y\n").ok("projects", "merge", "../old-shop", ".").err())
                .startsWith("Merge old-shop (" + oldId + ") into shop");

        assertThat(shell.titles("--project", oldId)).containsExactly("There", "Here");
        assertThat(agent.search("There").titles()).containsExactly("There");
        assertThat(shell.refusal("projects", "merge", oldId, ".")).contains("the same project");
        Invariants.check(agent);
    }

    private List<String> names() {
        return shell.ok("projects", "--json").each("/projects", "name");
    }
}
