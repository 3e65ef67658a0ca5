package memorymcp.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import memorymcp.config.Resources;
import memorymcp.store.Migrations;
import memorymcp.testing.Fixtures;
import memorymcp.testing.Invariants;
import memorymcp.testing.Sandbox;
import memorymcp.testing.ToolClient;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What each format version stored opens whole: {@code formats/N.db}, and {@code N.jsonl}, its export at the time. */
class FormatFixturesTest {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    static IntStream versions() {
        return IntStream.rangeClosed(1, Migrations.CURRENT);
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theDatabaseOpens(int version) {
        Fixtures.copy("formats/" + version + ".db", sandbox.root().resolve("old.db"));
        Site site = Site.file(sandbox, "old");

        assertHoldsAllOf(version, site);
        assertThat(site.ok("token", "list").out()).containsPattern("dev1 +writer +revoked");
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theExportImports(int version) {
        Site site = Site.file(sandbox, "new");

        site.load(export(version));

        assertHoldsAllOf(version, site);
    }

    /** A later release may add records and fields, and may lose none. */
    private static void assertHoldsAllOf(int version, Site site) {
        List<JsonNode> then = records(export(version));
        List<JsonNode> now = records(site.export());
        for (JsonNode record : then.subList(1, then.size() - 1)) {
            assertThat(now)
                    .as("%s", record)
                    .anyMatch(kept -> record.propertyNames().stream()
                            .allMatch(field -> record.get(field).equals(kept.get(field))));
        }
        assertThat(site.server()
                        .search("prices as floats", "remote_url", "https://example.com/acme/storefront")
                        .text("/results/0/title"))
                .isEqualTo("Store prices in cents");
        Invariants.check(site.server());
    }

    private static String export(int version) {
        return Resources.text(FormatFixturesTest.class, "/formats/" + version + ".jsonl");
    }

    private static List<JsonNode> records(String export) {
        return export.lines().map(ToolClient.JSON::readTree).toList();
    }
}
