package memorymcp.semantic;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import memorymcp.semantic.ProtobufFile.Field;

/** A matrix of weights in an ONNX file, whose rows start at {@code offset}. */
record StoredMatrix(int rows, int columns, Element element, long offset) {
    // Field numbers from onnx.proto.
    private static final int MODEL_GRAPH = 7;
    private static final int GRAPH_INITIALIZER = 5;
    private static final int TENSOR_DIMS = 1;
    private static final int TENSOR_DATA_TYPE = 2;
    private static final int TENSOR_RAW_DATA = 9;

    /** The types of number that exports use, with their codes in onnx.proto. */
    enum Element {
        FLOAT(1, 4),
        UINT8(2, 1),
        INT8(3, 1),
        FLOAT16(10, 2);

        private final int code;
        private final int bytes;

        Element(int code, int bytes) {
            this.code = code;
            this.bytes = bytes;
        }
    }

    /** Weights that lie in another file, or are of another type, are passed over. */
    static Optional<StoredMatrix> tallestIn(Path network) throws IOException {
        List<StoredMatrix> matrices = new ArrayList<>();
        try (ProtobufFile file = new ProtobufFile(network)) {
            for (Field graph : Field.numbered(MODEL_GRAPH, file.fields())) {
                for (Field tensor : Field.numbered(GRAPH_INITIALIZER, file.fieldsOf(graph))) {
                    describe(file, file.fieldsOf(tensor)).ifPresent(matrices::add);
                }
            }
        }
        return matrices.stream().max(Comparator.comparingInt(StoredMatrix::rows));
    }

    float[] row(RandomAccessFile file, int index) throws IOException {
        if (index < 0 || index >= rows) {
            throw new EOFException();
        }
        byte[] bytes = new byte[columns * element.bytes];
        file.seek(offset + (long) index * bytes.length);
        file.readFully(bytes);
        ByteBuffer numbers = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        float[] row = new float[columns];
        for (int i = 0; i < columns; i++) {
            row[i] = switch (element) {
                case FLOAT -> numbers.getFloat();
                case UINT8 -> Byte.toUnsignedInt(bytes[i]);
                case INT8 -> bytes[i];
                case FLOAT16 -> halfToFloat(numbers.getShort());
            };
        }
        return row;
    }

    private static Optional<StoredMatrix> describe(ProtobufFile file, List<Field> tensor) throws IOException {
        List<Long> shape = file.integers(Field.numbered(TENSOR_DIMS, tensor));
        List<Long> type = file.integers(Field.numbered(TENSOR_DATA_TYPE, tensor));
        List<Field> data = Field.numbered(TENSOR_RAW_DATA, tensor);
        if (shape.size() != 2 || data.size() != 1 || shape.stream().anyMatch(n -> n < 1 || n > Integer.MAX_VALUE)) {
            return Optional.empty();
        }
        int rows = shape.get(0).intValue();
        int columns = shape.get(1).intValue();
        return Stream.of(Element.values())
                .filter(element -> type.equals(List.of((long) element.code))
                        && data.get(0).length() == (long) rows * columns * element.bytes)
                .findFirst()
                .map(element ->
                        new StoredMatrix(rows, columns, element, data.get(0).start()));
    }

    /** Java 17 has no such method. Moved into a float's places, the bits lack only the larger bias of its exponent. */
    private static float halfToFloat(short half) {
        return Float.intBitsToFloat((half & 0x8000) << 16 | (half & 0x7FFF) << 13) * 0x1p112f;
    }
}
