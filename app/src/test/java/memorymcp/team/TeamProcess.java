package memorymcp.team;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import memorymcp.testing.Needs;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ServerProcess;

/** A team server started through the real launcher, on a free port. */
public record TeamProcess(ServerProcess server, String endpoint) {
    public static TeamProcess start(Sandbox sandbox, List<String> options, Object... variables) {
        List<String> arguments = Stream.concat(Stream.of("serve", "--http", "--port", "0"), options.stream())
                .toList();
        ServerProcess server = sandbox.closeLater(new ServerProcess(sandbox.launcher(arguments, variables)));
        String endpoint = server.receive();
        assertThat(endpoint).as(server::stderr).matches("http://127\\.0\\.0\\.1:\\d+/mcp");
        return new TeamProcess(server, endpoint);
    }

    /** A token for a writer in the project of {@link #shop}. */
    public static String token(Sandbox sandbox, String user, Object... variables)
            throws IOException, InterruptedException {
        List<String> create = List.of("token", "create", "--user", user, "--role", "writer", "--project", Team.SHOP);
        List<String> printed = new ServerProcess(sandbox.launcher(create, variables)).finish();
        assertThat(printed).hasSize(1);
        return printed.get(0);
    }

    /** The endpoint with a default project. */
    public String shop() {
        return endpoint + "?project=" + Team.SHOP;
    }

    /** An official TypeScript client of {@link #shop}, which makes one tool call for each line that it is sent. */
    public ServerProcess typeScriptClient(Sandbox sandbox, String era, Object... variables) {
        String script = Needs.nodePackages().resolve("client.mjs").toString();
        ProcessBuilder node = sandbox.launcher(List.of(), variables)
                .command(Needs.program("node").toString(), script, era, shop());
        return sandbox.closeLater(new ServerProcess(node));
    }
}
