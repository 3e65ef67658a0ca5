package memorymcp.semantic;

import static memorymcp.semantic.Fixture.LOGIN;
import static memorymcp.semantic.Fixture.SIGN_IN;
import static org.assertj.core.api.Assertions.assertThat;

import memorymcp.testing.HranaServer;
import memorymcp.testing.Reply;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RemoteVectorsTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final HranaServer remote =
            sandbox.closeLater(HranaServer.start(sandbox.root().resolve("remote.db")));

    private TestServer connect(String token, int semantic) {
        TestServer server = Fixture.start(
                sandbox, "MEMORY_DB_PATH", remote.url(), "MEMORY_DB_AUTH_TOKEN", token, "MEMORY_SEMANTIC", semantic);
        server.core().semanticStatus();
        return server;
    }

    @Test
    void aReadOnlyTokenUsesTheVectorsThatOthersMadeAndSaysWhenThereAreNone() {
        Fixture.saveNotes(connect(HranaServer.READ_WRITE_TOKEN, 0));
        TestServer reader = connect(HranaServer.READ_ONLY_TOKEN, 1);

        Reply before = reader.search("oauth");
        connect(HranaServer.READ_WRITE_TOKEN, 1).core().embedAll(done -> {});
        Reply after = reader.search(SIGN_IN);

        assertThat(before.titles()).containsExactly(LOGIN);
        assertThat(before.warnings()).contains("read-only", "reindex").hasLineCount(1);
        assertThat(after.titles()).containsExactly(LOGIN);
        assertThat(after.warnings()).isEmpty();
    }
}
