package memorymcp.studio.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jsoup.Jsoup;
import org.jsoup.safety.Safelist;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    private static final Safelist HARMLESS = Safelist.none()
            .addTags("p br hr h2 h3 h4 h5 h6 em strong del code pre blockquote ul ol li table thead tbody tr th td a"
                    .split(" ", -1))
            .addAttributes("a", "href", "rel")
            .addProtocols("a", "href", "http", "https")
            .addAttributes("code", "class")
            .addAttributes("ol", "start")
            .addAttributes("th", "align")
            .addAttributes("td", "align");

    @Test
    void rendersTheUsualMarksAndEscapesHtml() {
        assertThat(Markdown.html("# Top\n~~old~~ `a<b` <b>x</b>"))
                .isEqualTo("<h2>Top</h2>\n<p><del>old</del> <code>a&lt;b</code> &lt;b&gt;x&lt;/b&gt;</p>\n");
    }

    @Test
    void anImageBecomesALink() {
        assertThat(Markdown.html("![plan](https://example.com/a.png)"))
                .isEqualTo(
                        "<p><a rel=\"noopener noreferrer nofollow\" href=\"https://example.com/a.png\">[image: plan]</a></p>\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "javascript:x",
                "JaVaScRiPt:x",
                "java&#115;cript:x",
                "data:text/html,x",
                "file:///a",
                "mailto:a@example.com",
                "//example.com",
                "/memory/delete"
            })
    void otherLinksKeepOnlyTheirWords(String destination) {
        assertThat(Markdown.html("[words](" + destination + ")")).isEqualTo("<p>words</p>\n");
    }

    @Test
    void deepOrExplodingTextStaysBounded() {
        for (String text : List.of(
                ">".repeat(30_000),
                "*".repeat(14_000) + "a" + "*".repeat(14_000),
                "![".repeat(4_000) + "a" + "](b)".repeat(4_000),
                "|a".repeat(3_000) + "\n" + "|-".repeat(3_000) + "\n" + "x\n".repeat(5_000),
                "[a]: https://example.com/" + "x".repeat(10_000) + "\n\n" + "[a] ".repeat(4_000))) {
            assertThat(Markdown.html(text).length()).isBetween(1, 500_000);
        }
    }

    @Property(seed = "7", tries = 2_000)
    void onlyHarmlessElementsComeOut(@ForAll("fragments") List<String> fragments) {
        String html = Markdown.html(String.join("", fragments));

        assertThat(Jsoup.isValid(html, HARMLESS)).as(html).isTrue();
    }

    @Provide
    Arbitrary<List<String>> fragments() {
        return Arbitraries.of(
                        "[",
                        "![",
                        "]",
                        "](",
                        ")",
                        "<",
                        ">",
                        "\"",
                        "\n",
                        "\n\n",
                        " ",
                        "```",
                        "*",
                        "# ",
                        "- ",
                        "|a|\n|-|\n",
                        "[a]: ",
                        "[a]",
                        "javascript:x",
                        "https://example.com/",
                        "a@example.com",
                        "<img src=x>",
                        "<script>",
                        "<!--",
                        " onclick=x",
                        "&#106;")
                .list()
                .ofMaxSize(20);
    }
}
