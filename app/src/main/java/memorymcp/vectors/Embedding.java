package memorymcp.vectors;

/**
 * A text as a model sees it.
 *
 * @param vector of length 1
 * @param familiarity the share of the text's words that the model's vocabulary has, from 0 to 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too hot to box.
public record Embedding(float[] vector, double familiarity) {}
