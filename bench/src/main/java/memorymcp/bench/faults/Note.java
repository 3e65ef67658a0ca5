package memorymcp.bench.faults;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/** The text of a memory. Its title is a word that no other memory has, by which a search must find it. */
record Note(String title, String summary, String content) {
    /** Most are short, and one in fifty spans many pages of the file. */
    static Note random(Random random) {
        int length = random.nextInt(50) == 0 ? 3_000 : 1 + random.nextInt(60);
        return new Note("n" + Long.toHexString(random.nextLong()), words(random, 12), words(random, length));
    }

    /** From a vocabulary of 8,000, of which some are common and most are rare. */
    static String words(Random random, int count) {
        StringJoiner words = new StringJoiner(" ");
        for (int i = 0; i < count; i++) {
            StringBuilder word = new StringBuilder();
            for (int rank = (int) Math.pow(8_000, random.nextDouble()); rank > 0; rank /= 20) {
                word.append("bcdfghjklmnpqrstvwxz".charAt(rank % 20)).append("aéiou".charAt(rank % 5));
            }
            words.add(word);
        }
        return words.toString();
    }

    /** As a tool's arguments, with one more. */
    Map<String, Object> with(String name, Object value) {
        Map<String, Object> arguments = new HashMap<>(Map.of("title", title, "summary", summary, "content", content));
        arguments.put(name, value);
        return arguments;
    }
}
