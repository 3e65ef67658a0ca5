package memorymcp.vectors;

import java.util.ArrayList;
import java.util.List;

/**
 * An embedding model with its cosines on a common scale. Unrelated texts score about 0 with one model and 0.75 with
 * another, so a few known pairs are measured at the start.
 */
final class Model implements AutoCloseable {
    /** More than any model reads, and little enough to tokenise quickly. */
    static final int MOST_CHARACTERS = 3000;

    /** Questions and the notes that answer them. Each pair is unrelated to the others. */
    private static final List<List<String>> PROBES = List.of(
            List.of("how do we ship a release", "Deployment\nPushing a version tag publishes the build to production."),
            List.of("why is the page slow", "Missing index\nThe orders query scans the whole table and takes seconds."),
            List.of("which font do we use", "Typography\nHeadings are set in Inter, body text in Georgia."),
            List.of("when is the team meeting", "Weekly sync\nEveryone joins the call on Tuesday at ten."),
            List.of("how are customers charged", "Billing\nSubscriptions are invoiced monthly by card."),
            List.of("what to cook for dinner", "Tomato pasta\nBoil the spaghetti and simmer the sauce with garlic."));

    /** What all-MiniLM-L6-v2 gives the probes. Thresholds are stated on its scale. */
    private static final double UNRELATED = 0.03;

    private static final double RELATED = 0.38;

    /** A straight line through two points. */
    private record Scale(double unrelated, double slope) {
        static Scale through(double unrelated, double high, double highOnScale) {
            return new Scale(unrelated, (highOnScale - UNRELATED) / Math.max(0.01, high - unrelated));
        }

        double apply(double cosine) {
            return Math.min(1, UNRELATED + (cosine - unrelated) * slope);
        }
    }

    private final EmbeddingModel model;
    private final Scale relevance;
    private final Scale likeness;

    private Model(EmbeddingModel model, Scale relevance, Scale likeness) {
        this.model = model;
        this.relevance = relevance;
        this.likeness = likeness;
    }

    static Model calibrate(EmbeddingModel model) {
        List<Vector> questions = new ArrayList<>();
        List<Vector> notes = new ArrayList<>();
        for (List<String> probe : PROBES) {
            questions.add(Vector.of(model.query(probe.get(0)), 0));
            notes.add(Vector.of(model.passage(probe.get(1)), 0));
        }
        return new Model(
                model,
                Scale.through(meanCosine(questions, notes, false), meanCosine(questions, notes, true), RELATED),
                Scale.through(meanCosine(notes, notes, false), 1, 1));
    }

    long id() {
        return model.fingerprint();
    }

    String name() {
        return model.name();
    }

    Vector query(String text) {
        return Vector.of(model.query(text), 0);
    }

    Vector passage(String title, String summary, String content) {
        String whole = title + "\n" + (content.startsWith(summary) ? content : summary + "\n" + content);
        String text =
                whole.substring(0, Math.min(whole.length(), MOST_CHARACTERS)).strip();
        return Vector.of(model.passage(text), text.split("\\s+|(?<=\\p{IsIdeographic})").length);
    }

    /** How well a note answers a query: about 0 when unrelated, 0.4 for an answer in other words. */
    double relevance(Vector query, Vector note) {
        return relevance.apply(query.cosine(note));
    }

    /** How alike two notes are: about 0 when unrelated, 1 for the same text. */
    double likeness(Vector note, Vector other) {
        return likeness.apply(note.cosine(other));
    }

    @Override
    public void close() {
        model.close();
    }

    /** Over the pairs at the same index, or over all the others. */
    private static double meanCosine(List<Vector> left, List<Vector> right, boolean sameIndex) {
        double sum = 0;
        int count = 0;
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                if ((i == j) == sameIndex) {
                    sum += left.get(i).cosine(right.get(j));
                    count++;
                }
            }
        }
        return sum / count;
    }
}
