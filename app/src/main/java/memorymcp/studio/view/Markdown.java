package memorymcp.studio.view;

import java.util.List;
import memorymcp.memory.Texts;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Untrusted Markdown as safe HTML: no raw HTML, no images, and links to http(s) only. */
public final class Markdown {
    /** How much of a text is rendered, in characters. */
    public static final int SHOWN = 30_000;

    private static final int DEEPEST = 32;
    private static final int MOST_CELLS = 20_000;

    /** One long link definition can be used thousands of times. */
    private static final int MOST_LINK_CHARACTERS = 4 * SHOWN;

    private static final List<Extension> EXTENSIONS = List.of(
            TablesExtension.builder().maxCells(MOST_CELLS).build(),
            StrikethroughExtension.create(),
            AutolinkExtension.create());
    private static final Parser PARSER = Parser.builder()
            .extensions(EXTENSIONS)
            .maxOpenBlockParsers(DEEPEST)
            .maxInlineNesting(DEEPEST)
            .build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .softbreak("<br>\n")
            .attributeProviderFactory(context -> (node, tag, attributes) -> {
                if (node instanceof Link) {
                    attributes.put("rel", "noopener noreferrer nofollow");
                }
            })
            .build();

    private Markdown() {}

    public static boolean isCut(String text) {
        return Texts.length(text) > SHOWN;
    }

    public static String html(String text) {
        String shown = Texts.slice(text, 0, SHOWN);
        try {
            Node document = PARSER.parse(shown);
            document.accept(new Sanitiser());
            return RENDERER.render(document);
        } catch (IllegalArgumentException tooManyCells) {
            return "<pre>" + RENDERER.render(new Text(shown)) + "</pre>";
        }
    }

    private static final class Sanitiser extends AbstractVisitor {
        private long linkCharacters;

        /** The page has its own first level. */
        @Override
        public void visit(Heading heading) {
            heading.setLevel(Math.max(2, heading.getLevel()));
            visitChildren(heading);
        }

        @Override
        public void visit(Link link) {
            visitChildren(link);
            link.setTitle(null);
            linkCharacters += link.getDestination().length();
            if (!Words.isWebAddress(link.getDestination()) || linkCharacters > MOST_LINK_CHARACTERS) {
                while (link.getFirstChild() != null) {
                    link.insertBefore(link.getFirstChild());
                }
                link.unlink();
            }
        }

        /** An image becomes a link, which fetches nothing until it is followed. */
        @Override
        public void visit(Image image) {
            Link link = new Link(image.getDestination(), null);
            link.appendChild(new Text("[image: "));
            while (image.getFirstChild() != null) {
                link.appendChild(image.getFirstChild());
            }
            link.appendChild(new Text("]"));
            image.insertBefore(link);
            image.unlink();
            visit(link);
        }
    }
}
