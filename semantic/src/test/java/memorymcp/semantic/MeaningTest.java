package memorymcp.semantic;

import static memorymcp.semantic.Fixture.LOGIN;
import static memorymcp.semantic.Fixture.SIGN_IN;
import static org.assertj.core.api.Assertions.assertThat;

import memorymcp.testing.Reply;
import memorymcp.testing.Sandbox;
import memorymcp.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag(Sandbox.BOTH_BACKENDS)
class MeaningTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Test
    void findsANoteThatSharesNoWordWithTheQuery() {
        TestServer server = Fixture.ready(sandbox);
        Fixture.saveNotes(server);

        Reply found = server.search(SIGN_IN);

        assertThat(found.titles()).containsExactly(LOGIN);
        assertThat(found.warnings()).isEmpty();
        assertThat(sandbox.server().search(SIGN_IN).titles()).isEmpty();
    }
}
