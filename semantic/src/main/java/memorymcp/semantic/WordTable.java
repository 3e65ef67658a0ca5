package memorymcp.semantic;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A model's first layer: a vector for each piece of its vocabulary. Rows are read from the file as they are wanted,
 * since ONNX Runtime does not lend its copy, and a second one would take tens of megabytes.
 */
final class WordTable implements AutoCloseable {
    private static final int ROWS_FOR_THE_CENTRE = 500;

    /** Unlike a channel, it stays open when a thread that reads it is interrupted. */
    private final RandomAccessFile file;

    private final StoredMatrix matrix;

    /** The mean row. Taking it off also takes off the zero point of a quantised table. */
    private final float[] centre;

    private WordTable(RandomAccessFile file, StoredMatrix matrix) throws IOException {
        this.file = file;
        this.matrix = matrix;
        this.centre = new float[matrix.columns()];
        for (long sample = 0; sample < ROWS_FOR_THE_CENTRE; sample++) {
            float[] row = matrix.row(file, (int) (sample * matrix.rows() / ROWS_FOR_THE_CENTRE));
            for (int i = 0; i < centre.length; i++) {
                centre[i] += row[i] / ROWS_FOR_THE_CENTRE;
            }
        }
    }

    /** Empty when the file holds no matrix with a row for each of so many pieces. */
    static Optional<WordTable> open(Path network, int pieces) {
        try {
            Optional<StoredMatrix> matrix = StoredMatrix.tallestIn(network).filter(found -> found.rows() >= pieces);
            return matrix.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new WordTable(new RandomAccessFile(network.toFile(), "r"), matrix.get()));
        } catch (IOException e) {
            // ONNX Runtime has accepted the file, and searches need no more than that.
            return Optional.empty();
        }
    }

    /** None when a piece has no row, or the file can no longer be read. */
    synchronized List<float[]> vectorsOf(Collection<Integer> pieces) {
        List<float[]> vectors = new ArrayList<>();
        try {
            for (int piece : pieces) {
                float[] row = matrix.row(file, piece);
                for (int i = 0; i < row.length; i++) {
                    row[i] -= centre[i];
                }
                vectors.add(row);
            }
            return vectors;
        } catch (IOException e) {
            return List.of();
        }
    }

    @Override
    public synchronized void close() {
        try {
            file.close();
        } catch (IOException e) {
            // It was only read.
        }
    }
}
