package memorymcp.setup;

import java.util.List;
import java.util.stream.Stream;

/** The way from a document's root to one value: names of fields, and positions in arrays written as digits. */
record Key(List<String> steps) {
    static Key of(String... steps) {
        return new Key(List.of(steps));
    }

    Key child(String name) {
        return new Key(Stream.concat(steps.stream(), Stream.of(name)).toList());
    }

    Key child(int position) {
        return child(Integer.toString(position));
    }

    Key parent() {
        return new Key(steps.subList(0, steps.size() - 1));
    }

    String last() {
        return steps.get(steps.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", steps);
    }
}
