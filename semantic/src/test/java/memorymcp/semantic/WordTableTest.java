package memorymcp.semantic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real models' tables are of unsigned bytes. These small files have the other types that exports use. */
class WordTableTest {
    private static final int FLOAT = 1;
    private static final int INT64 = 7;

    @TempDir
    Path folder;

    /** Each is the matrix ((1, -2), (3, 4)), the first with a zero point of 128. */
    @ParameterizedTest
    @CsvSource({"2, 817e8384", "3, 01fe0304", "10, 003c00c000420044", "1, 0000803f000000c00000404000008040"})
    void rowsAreReadFromTheirCentre(int type, String data) throws IOException {
        Path network = network(
                tensor(FLOAT, 1, 3, new byte[12]),
                tensor(type, 2, 2, HexFormat.of().parseHex(data)));

        try (WordTable table = WordTable.open(network, 2).orElseThrow()) {
            List<float[]> rows = table.vectorsOf(List.of(1, 0));

            assertThat(rows.get(0)).containsExactly(new float[] {1, 3}, within(0.01f));
            assertThat(rows.get(1)).containsExactly(new float[] {-1, -3}, within(0.01f));
            assertThat(table.vectorsOf(List.of(0, 2))).isEmpty();
        }
    }

    @Test
    void thereIsNoneWhenTheWeightsAreTooFewElsewhereOrOfAnotherType() throws IOException {
        for (byte[] tensor : List.of(
                tensor(FLOAT, 2, 2, new byte[16]),
                tensor(FLOAT, 3, 2, new byte[0]),
                tensor(INT64, 3, 2, new byte[48]))) {
            assertThat(WordTable.open(network(tensor), 3)).isEmpty();
        }
    }

    @Test
    void aFileThatIsCutShortAfterLoadingGivesNoVectors() throws IOException {
        Path network = network(tensor(FLOAT, 2, 2, new byte[16]));

        try (WordTable table = WordTable.open(network, 2).orElseThrow()) {
            Files.write(network, new byte[0]);

            assertThat(table.vectorsOf(List.of(0))).isEmpty();
        }
    }

    @Test
    void damageGivesNoTableOrOneThatCanBeRead() throws IOException {
        Path network = network(tensor(FLOAT, 2, 2, new byte[16]));
        byte[] whole = Files.readAllBytes(network);
        Random random = new Random(1);

        for (int i = 0; i < 300; i++) {
            byte[] damaged = Arrays.copyOf(whole, i % 3 == 0 ? random.nextInt(1, whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Files.write(network, damaged);
            WordTable.open(network, 2).ifPresent(table -> {
                try (table) {
                    assertThat(table.vectorsOf(List.of(0, 1))).hasSize(2);
                }
            });
        }
    }

    private Path network(byte[]... tensors) throws IOException {
        ByteArrayOutputStream graph = new ByteArrayOutputStream();
        for (byte[] tensor : tensors) {
            graph.write(field(5, tensor));
        }
        return Files.write(folder.resolve("model.onnx"), field(7, graph.toByteArray()));
    }

    /** Its shape is packed, unlike the real models'. */
    private static byte[] tensor(int type, int rows, int columns, byte[] data) throws IOException {
        ByteArrayOutputStream tensor = new ByteArrayOutputStream();
        tensor.write(field(1, new byte[] {(byte) rows, (byte) columns}));
        tensor.write(new byte[] {2 << 3, (byte) type});
        tensor.write(field(9, data));
        return tensor.toByteArray();
    }

    /** For a value of under 128 bytes. */
    private static byte[] field(int number, byte[] value) {
        return ByteBuffer.allocate(2 + value.length)
                .put((byte) (number << 3 | 2))
                .put((byte) value.length)
                .put(value)
                .array();
    }
}
