package memorymcp.semantic;

import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import memorymcp.json.JsonObject;

/** The {@code normalizer} step of a tokenizer. */
final class Normalizers {
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\p{Cs}\\uFFFD&&[^\\t\\n\\r]]");
    private static final Pattern SPACE = Pattern.compile("\\p{IsWhite_Space}");
    private static final Pattern ACCENT = Pattern.compile("\\p{Mn}");
    private static final Pattern MARK = Pattern.compile("\\p{M}");
    private static final Pattern CHINESE = Pattern.compile(
            "[\\u4E00-\\u9FFF\\u3400-\\u4DBF\\uF900-\\uFAFF\\x{20000}-\\x{2A6DF}\\x{2A700}-\\x{2CEAF}\\x{2F800}-\\x{2FA1F}]");

    private Normalizers() {}

    static UnaryOperator<String> of(JsonObject step) {
        String type = step.string("type").orElse("");
        return switch (type) {
            case "Sequence" ->
                inTurn(step.objects("normalizers").stream().map(Normalizers::of).toList());
            case "BertNormalizer" -> text -> bert(step, text);
            case "Precompiled" -> {
                String encoded = step.string("precompiled_charsmap").orElse("");
                yield encoded.isEmpty() ? text -> text : new CharacterMap(encoded)::apply;
            }
            case "NFC", "NFD", "NFKC", "NFKD" -> text -> Normalizer.normalize(text, Form.valueOf(type));
            case "Lowercase" -> Normalizers::lowerCase;
            case "StripAccents" -> text -> MARK.matcher(text).replaceAll("");
            case "Strip" ->
                text -> {
                    String rest = step.isTrue("strip_left") ? text.stripLeading() : text;
                    return step.isTrue("strip_right") ? rest.stripTrailing() : rest;
                };
            case "Replace" -> replace(step);
            default -> throw Tokenizer.unsupported("normalizer", step);
        };
    }

    private static UnaryOperator<String> inTurn(List<UnaryOperator<String>> steps) {
        return text -> {
            String result = text;
            for (UnaryOperator<String> step : steps) {
                result = step.apply(result);
            }
            return result;
        };
    }

    private static String bert(JsonObject options, String text) {
        String result = text;
        if (options.isTrue("clean_text")) {
            result = SPACE.matcher(INVISIBLE.matcher(result).replaceAll("")).replaceAll(" ");
        }
        if (options.isTrue("handle_chinese_chars")) {
            result = CHINESE.matcher(result).replaceAll(" $0 ");
        }
        if (options.isTrue(options.get("strip_accents") == null ? "lowercase" : "strip_accents")) {
            result = ACCENT.matcher(Normalizer.normalize(result, Form.NFD)).replaceAll("");
        }
        return options.isTrue("lowercase") ? lowerCase(result) : result;
    }

    /** Letter by letter, as the models were trained: a final sigma gets no form of its own. */
    private static String lowerCase(String text) {
        StringBuilder lower = new StringBuilder();
        text.codePoints().forEach(c -> lower.appendCodePoint(Character.toLowerCase(c)));
        return lower.toString();
    }

    private static UnaryOperator<String> replace(JsonObject step) {
        Pattern pattern = Pattern.compile(
                step.object("pattern")
                        .flatMap(given -> given.string("Regex")
                                .or(() -> given.string("String").map(Pattern::quote)))
                        .orElseThrow(() -> Tokenizer.malformed("Replace pattern")),
                Pattern.UNICODE_CHARACTER_CLASS);
        String replacement = Matcher.quoteReplacement(step.string("content").orElse(""));
        return text -> pattern.matcher(text).replaceAll(replacement);
    }
}
