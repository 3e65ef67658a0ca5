package memorymcp.semantic;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import memorymcp.json.JsonObject;

/** The {@code pre_tokenizer} step of a tokenizer, which splits text into words. */
final class Splitters {
    private static final String PUNCTUATION = "\\p{P}!-/:-@\\[-`{-~";

    private Splitters() {}

    static Function<String, List<String>> of(JsonObject step) {
        return switch (step.string("type").orElse("")) {
            case "Sequence" ->
                step.objects("pretokenizers").stream()
                        .map(Splitters::of)
                        .reduce(
                                List::of,
                                (first, second) -> text -> first.apply(text).stream()
                                        .flatMap(word -> second.apply(word).stream())
                                        .toList());
            case "BertPreTokenizer" -> matches("[" + PUNCTUATION + "]|[^\\s" + PUNCTUATION + "]+");
            case "Whitespace" -> matches("\\w+|[^\\w\\s]+");
            case "WhitespaceSplit" -> matches("\\S+");
            case "Metaspace" -> metaspace(step);
            default -> throw Tokenizer.unsupported("pre_tokenizer", step);
        };
    }

    private static Function<String, List<String>> matches(String word) {
        Pattern pattern = Pattern.compile(word, Pattern.UNICODE_CHARACTER_CLASS);
        return text -> pattern.matcher(text).results().map(MatchResult::group).toList();
    }

    /** A visible sign takes the place of each space, and opens a word. */
    private static Function<String, List<String>> metaspace(JsonObject step) {
        String sign = step.string("replacement").orElse("▁");
        boolean opensText = !Boolean.FALSE.equals(step.get("add_prefix_space"))
                && !step.string("prepend_scheme").orElse("").equals("never");
        boolean splits = !Boolean.FALSE.equals(step.get("split"));
        Pattern beforeSign = Pattern.compile("(?=" + Pattern.quote(sign) + ")");
        return text -> {
            String signed = text.replace(" ", sign);
            signed = opensText && !signed.isEmpty() && !signed.startsWith(sign) ? sign + signed : signed;
            return splits ? List.of(beforeSign.split(signed)) : List.of(signed);
        };
    }
}
