package memorymcp.semantic;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says where the fields of a Protocol Buffers file lie. The library would copy them all into memory. */
final class ProtobufFile implements AutoCloseable {
    private static final int VARINT = 0;
    private static final int FIXED_64 = 1;
    private static final int DELIMITED = 2;
    private static final int FIXED_32 = 5;

    /** The place of a field's value in the file. */
    record Field(long number, long start, long length) {
        static List<Field> numbered(int number, List<Field> fields) {
            return fields.stream().filter(field -> field.number == number).toList();
        }

        long end() {
            return start + length;
        }
    }

    private final RandomAccessFile file;
    private final byte[] window = new byte[4096];
    private long windowStart;
    private int windowLength;
    private long position;

    ProtobufFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
    }

    List<Field> fields() throws IOException {
        return fieldsOf(new Field(0, 0, file.length()));
    }

    List<Field> fieldsOf(Field message) throws IOException {
        List<Field> fields = new ArrayList<>();
        position = message.start();
        while (position < message.end()) {
            long tag = varint();
            long start = position;
            long length = switch ((int) (tag & 7)) {
                case VARINT -> {
                    varint();
                    yield position - start;
                }
                case DELIMITED -> {
                    long stated = varint();
                    start = position;
                    yield stated;
                }
                case FIXED_64 -> Long.BYTES;
                case FIXED_32 -> Integer.BYTES;
                default -> throw malformed();
            };
            if (length < 0 || length > message.end() - start) {
                throw malformed();
            }
            fields.add(new Field(tag >>> 3, start, length));
            position = start + length;
        }
        return fields;
    }

    /** The values of a repeated integer field, packed or not. */
    List<Long> integers(List<Field> fields) throws IOException {
        List<Long> values = new ArrayList<>();
        for (Field field : fields) {
            position = field.start();
            while (position < field.end()) {
                values.add(varint());
            }
        }
        return values;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private long varint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw malformed();
    }

    private byte nextByte() throws IOException {
        if (position < windowStart || position >= windowStart + windowLength) {
            file.seek(position);
            windowStart = position;
            windowLength = file.read(window);
            if (windowLength < 1) {
                throw malformed();
            }
        }
        return window[(int) (position++ - windowStart)];
    }

    private IOException malformed() {
        return new IOException("No Protocol Buffers message at byte " + position);
    }
}
