package memorymcp;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import memorymcp.config.Settings;
import memorymcp.testing.Needs;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("memorymcp");

    /** The table in docs/architecture.md is the rule: a package may use only those in rows above its own. */
    @Test
    void dependenciesPointUpTheDocumentedTable() throws IOException {
        List<String> order = Pattern.compile("(?m)^\\| `(\\w+)` \\|")
                .matcher(Files.readString(Needs.checkout().resolve("docs/architecture.md")))
                .results()
                .map(row -> row.group(1))
                .toList();

        assertThat(PRODUCT.stream().map(ArchitectureTest::layerOf).filter(layer -> !layer.isEmpty()))
                .isSubsetOf(order);
        assertThat(PRODUCT.stream()
                        .filter(type -> !layerOf(type).isEmpty())
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> order.indexOf(layerOf(use.getTargetClass()))
                                > order.indexOf(layerOf(use.getOriginClass()))))
                .isEmpty();
    }

    @Test
    void librariesStayBehindThePackagesThatNeedThem() {
        confine("java.sql..", "memorymcp.store.sqlite..");
        confine("io.modelcontextprotocol..", "memorymcp.mcp..", "memorymcp.team..");
        confine("org.eclipse.jetty..", "memorymcp.studio..", "memorymcp.team..");
        noClasses()
                .that()
                .resideInAnyPackage("memorymcp.mcp..", "memorymcp.hook..", "memorymcp.service..", "memorymcp.app..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(PRODUCT);
    }

    @Test
    void onlySettingsReadsTheEnvironment() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Settings.class)
                .and()
                .resideOutsideOfPackage("memorymcp.launch")
                .should()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .check(PRODUCT);
    }

    @Test
    void thereIsNoMutableStaticState() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }

    private static void confine(String library, String... packages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    /** Empty for {@code Main} and for classes that are not ours. */
    private static String layerOf(JavaClass type) {
        String[] parts = type.getPackageName().split("\\.", -1);
        return parts.length > 1 && parts[0].equals("memorymcp") ? parts[1] : "";
    }
}
