package memorymcp.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnsTest {
    @Test
    void measuresAndCutsAsATerminalShows() {
        assertThat(Stream.of("abc", "認証", "e\u0301", "🚀").map(Columns::of)).containsExactly(3, 4, 1, 2);
        assertThat(Columns.pad("認", 3)).isEqualTo("認 ");
        assertThat(Columns.cut("abcd", 4)).isEqualTo("abcd");
        assertThat(Columns.cut("abcde", 4)).isEqualTo("abc…");
        assertThat(Columns.cut("𠮷𠮷𠮷", 4)).isEqualTo("𠮷…");
    }

    @Test
    void wrapsAtSpacesWhereThereAreAny() {
        assertThat(Columns.wrap("one two three", 7)).containsExactly("one two", "three");
        assertThat(Columns.wrap("abcdefgh", 3)).containsExactly("abc", "def", "gh");
        assertThat(Columns.wrap("a 認証する", 6)).containsExactly("a 認証", "する");
        assertThat(Columns.wrap("", 6)).containsExactly("");
    }
}
