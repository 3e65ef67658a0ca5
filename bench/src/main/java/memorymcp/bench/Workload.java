package memorymcp.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The texts and questions of some data sets, shuffled the same way each time, for a benchmark that only times them. */
record Workload(List<DataSet.Memory> texts, List<DataSet.Question> questions) {
    static Workload read(List<String> folders) throws IOException {
        List<DataSet> sets = DataSet.readAll(folders);
        return new Workload(
                shuffled(sets.stream().flatMap(set -> set.memories().stream())),
                shuffled(sets.stream().flatMap(set -> set.questions().stream())));
    }

    static List<String> withoutOptions(List<String> arguments) {
        return arguments.stream().filter(word -> !word.startsWith("--")).toList();
    }

    /** The value of an option such as {@code --sizes=}. */
    static List<Integer> numbers(List<String> arguments, String option, String fallback) {
        String value = arguments.stream()
                .filter(word -> word.startsWith(option))
                .findFirst()
                .orElse(option + fallback)
                .substring(option.length());
        if (!value.matches("[1-9]\\d{0,6}(,[1-9]\\d{0,6})*")) {
            throw new BenchException(option + " takes positive whole numbers, as in " + option + fallback + ".");
        }
        return Stream.of(value.split(",", -1)).map(Integer::valueOf).toList();
    }

    /** It starts again after the last one. */
    List<DataSet.Question> questions(int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(i -> questions.get(i % questions.size()))
                .toList();
    }

    private static <T> List<T> shuffled(Stream<T> items) {
        List<T> list = new ArrayList<>(items.toList());
        Collections.shuffle(list, new Random(1));
        return list;
    }
}
