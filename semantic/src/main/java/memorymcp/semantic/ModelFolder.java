package memorymcp.semantic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import memorymcp.config.TextFiles;
import memorymcp.json.Json;
import memorymcp.json.JsonObject;
import memorymcp.json.MalformedJsonException;
import memorymcp.memory.Refusal;
import memorymcp.memory.Texts;

/** A model's files and how to use them: by our {@code embedding.json}, else Sentence Transformers' files, else its name. */
record ModelFolder(
        String name,
        Path network,
        Path tokenizer,
        Pooling pooling,
        String queryPrefix,
        String passagePrefix,
        int maxTokens) {

    /** How the tokens' vectors become one: their mean, or the first. */
    enum Pooling {
        MEAN,
        CLS
    }

    private static final String OPTIONS = "embedding.json";
    private static final List<String> OPTION_NAMES = List.of("pooling", "query_prefix", "passage_prefix", "max_tokens");
    private static final int USUAL_TOKENS = 256;
    private static final int LEAST_TOKENS = 16;
    private static final int MOST_TOKENS = 512;

    static ModelFolder read(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw unusable(folder, Files.exists(folder) ? "it is a file, not a folder" : "there is no such folder");
        }
        Path network = find(folder, ".onnx", List.of("model_quantized.onnx", "model.onnx"));
        Path tokenizer = find(folder, "tokenizer.json", List.of("tokenizer.json"));
        String file = network.getFileName().toString();
        String name = file.toLowerCase(Locale.ROOT).startsWith("model")
                ? String.valueOf(folder.getFileName())
                : file.substring(0, file.length() - ".onnx".length());
        // Exports of these families often come without the files that say how to use them.
        List<String> family = List.of((name + " "
                        + optional(folder.resolve("config.json"))
                                .string("_name_or_path")
                                .orElse(""))
                .toLowerCase(Locale.ROOT)
                .split("[^a-z0-9]+"));
        boolean e5 = family.contains("e5");

        Path ours = folder.resolve(OPTIONS);
        JsonObject options = options(ours);
        JsonObject prompts = optional(folder.resolve("config_sentence_transformers.json"))
                .object("prompts")
                .orElseGet(JsonObject::new);
        return new ModelFolder(
                name,
                network,
                tokenizer,
                options.string("pooling")
                        .map(given -> pooling(ours, given))
                        .or(() -> statedPooling(folder.resolve("1_Pooling/config.json")))
                        .orElse(family.contains("bge") ? Pooling.CLS : Pooling.MEAN),
                options.string("query_prefix")
                        .or(() -> prompt(prompts, "query"))
                        .orElse(e5 ? "query: " : ""),
                options.string("passage_prefix")
                        .or(() -> prompt(prompts, "passage"))
                        .or(() -> prompt(prompts, "document"))
                        .orElse(e5 ? "passage: " : ""),
                options.number("max_tokens")
                        .map(Number::intValue)
                        .or(() -> optional(folder.resolve("sentence_bert_config.json"))
                                .number("max_seq_length")
                                .map(stated -> Math.max(LEAST_TOKENS, Math.min(USUAL_TOKENS, stated.intValue()))))
                        .orElse(USUAL_TOKENS));
    }

    /** Of what decides a vector. The tokenizer belongs to the network, and git may have changed its line endings. */
    long fingerprint() {
        CRC32 usage = new CRC32();
        usage.update(String.join("\n", pooling.name(), queryPrefix, passagePrefix, "" + maxTokens)
                .getBytes(UTF_8));
        CRC32 weights = new CRC32();
        try (InputStream bytes = new CheckedInputStream(Files.newInputStream(network), weights)) {
            bytes.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw unusable(network, "it cannot be read");
        }
        return weights.getValue() << 31 ^ usage.getValue();
    }

    static JsonObject json(Path file) {
        try {
            return Json.parseObject(TextFiles.read(file));
        } catch (CharacterCodingException e) {
            throw unusable(file, TextFiles.NOT_TEXT);
        } catch (IOException e) {
            throw unusable(file, "it cannot be read");
        } catch (MalformedJsonException e) {
            throw unusable(file, "it is not JSON (" + e.getMessage() + ")");
        }
    }

    static Refusal unusable(Path file, String cause) {
        return new Refusal("Cannot use " + file + ": " + cause
                + ". Mend that, or set MEMORY_SEMANTIC_MODEL to a folder with an ONNX model and its tokenizer.json.");
    }

    private static JsonObject optional(Path file) {
        return Files.exists(file) ? json(file) : new JsonObject();
    }

    private static JsonObject options(Path file) {
        JsonObject options = optional(file);
        for (String name : options.names()) {
            if (!OPTION_NAMES.contains(name)) {
                throw unusable(file, Texts.quote(name) + " is not one of " + String.join(", ", OPTION_NAMES));
            }
            if (name.equals("max_tokens")) {
                double tokens = options.number(name).orElse(0).doubleValue();
                if (tokens < LEAST_TOKENS || tokens > MOST_TOKENS) {
                    throw unusable(file, "max_tokens must be a number from " + LEAST_TOKENS + " to " + MOST_TOKENS);
                }
            } else if (options.string(name).isEmpty()) {
                throw unusable(file, name + " must be a string");
            }
        }
        return options;
    }

    private static Optional<String> prompt(JsonObject prompts, String name) {
        return prompts.string(name).filter(prompt -> !prompt.isEmpty());
    }

    private static Pooling pooling(Path file, String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "mean" -> Pooling.MEAN;
            case "cls" -> Pooling.CLS;
            default -> throw unusable(file, "pooling must be mean or cls, not " + Texts.quote(name));
        };
    }

    private static Optional<Pooling> statedPooling(Path file) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        JsonObject stated = json(file);
        String mode = stated.isTrue("pooling_mode_mean_tokens")
                ? "mean"
                : stated.isTrue("pooling_mode_cls_token")
                        ? "cls"
                        : stated.string("pooling_mode").orElse("another mode");
        return Optional.of(pooling(file, mode));
    }

    /** In the folder or its {@code onnx} folder: the first of the usual names, else the only file with that ending. */
    private static Path find(Path folder, String ending, List<String> usualNames) {
        List<Path> found = Stream.of(folder, folder.resolve("onnx"))
                .filter(Files::isDirectory)
                .flatMap(each -> list(each).stream())
                // macOS leaves a ._ twin beside each file on a foreign disk.
                .filter(file ->
                        lowerName(file).endsWith(ending) && !lowerName(file).startsWith("._"))
                .toList();
        for (String usual : usualNames) {
            for (Path file : found) {
                if (lowerName(file).equals(usual)) {
                    return file;
                }
            }
        }
        if (found.size() != 1) {
            throw unusable(
                    folder,
                    found.isEmpty()
                            ? "it has no " + ending + " file"
                            : "it has several " + ending + " files, and none is named "
                                    + String.join(" or ", usualNames));
        }
        return found.get(0);
    }

    private static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (IOException e) {
            throw unusable(folder, "it cannot be read");
        }
    }

    private static String lowerName(Path file) {
        return file.getFileName().toString().toLowerCase(Locale.ROOT);
    }
}
