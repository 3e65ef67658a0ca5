package memorymcp.vectors;

import java.util.List;

/** Turns text into vectors. Safe for several threads; a failure is a {@link memorymcp.memory.Refusal}. */
public interface EmbeddingModel extends AutoCloseable {
    String name();

    /** The same on every machine for the same model files and options, and otherwise different. */
    long fingerprint();

    Embedding query(String text);

    Embedding passage(String text);

    /** See {@link Embedding#familiarity}. It does not run the model. */
    double familiarity(String text);

    /**
     * Looks up each different piece of the text in the model's first layer, without running the model. The vectors have
     * no fixed length. There are none when that layer cannot be read.
     */
    List<float[]> wordVectors(String text);

    /** Waits for the texts under way: the process must not exit in the middle of native code. */
    @Override
    void close();
}
