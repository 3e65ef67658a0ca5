package memorymcp.semantic;

import java.util.List;
import java.util.Set;

/** The pieces that a model knows, and how a word is cut into them. */
interface Vocabulary {
    /** The ids of a word's pieces. */
    List<Integer> cut(String word);

    Set<String> pieces();
}
