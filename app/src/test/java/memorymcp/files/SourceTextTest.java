package memorymcp.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SourceTextTest {
    @Test
    void aSymbolIsFoundAsAWholeWordAnywhereInTheText() {
        SourceText text = new SourceText("first subtotal total_ 合計 last");

        assertThat(text.mentions("first")).isTrue();
        assertThat(text.mentions("last")).isTrue();
        assertThat(text.mentions("合計")).isTrue();
        assertThat(text.mentions("total")).isFalse();
        assertThat(new SourceText("a").mentions("a longer symbol")).isFalse();
    }

    @Test
    void aLongSymbolIsSoughtInTheLargestRepetitiveFile() {
        String symbol = "a ".repeat(490) + "b";
        String text = "a ".repeat(TreeReader.LARGEST_FILE / 2);

        assertThat(new SourceText(text).mentions(symbol)).isFalse();
        assertThat(new SourceText(text + "b").mentions(symbol)).isTrue();
    }

    @Test
    void onlyANameOfFewPartsIsSoughtPartByPart() {
        SourceText text = new SourceText("a b");

        assertThat(text.mentions("a.".repeat(15) + "b")).isTrue();
        assertThat(text.mentions("a.".repeat(16) + "b")).isFalse();
    }
}
