package memorymcp.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private static final String CLEAR = "\r\u001B[K";

    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void appearsOnlyForLongWorkAndClearsItself() {
        try (ProgressBar bar = bar(200)) {
            bar.update(10);
            assertThat(shown.size()).isZero();
            nanos.addAndGet(1_000_000_000);
            bar.update(50);
            bar.update(51);
        }

        assertThat(shown.toString(UTF_8)).isEqualTo(CLEAR + "Indexing [######------------------] 25%" + CLEAR);
    }

    @Test
    void countsWhenTheTotalIsUnknown() {
        try (ProgressBar bar = bar(0)) {
            nanos.addAndGet(1_000_000_000);
            bar.update(50);
        }

        assertThat(shown.toString(UTF_8)).isEqualTo(CLEAR + "Indexing 50" + CLEAR);
    }

    private ProgressBar bar(long total) {
        return new ProgressBar(new PrintStream(shown, true, UTF_8), "Indexing", total, nanos::get);
    }
}
