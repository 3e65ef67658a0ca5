package memorymcp.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void onlyAMessageIsLimitedInItsNumberOfValues() {
        String atLimit = "[" + "{},".repeat(99_998) + "0]";
        String pastLimit = "[" + atLimit + "]";

        assertThat((List<?>) Json.parseMessage(atLimit)).hasSize(99_999);
        assertThatThrownBy(() -> Json.parseMessage(pastLimit)).hasMessage("it holds more than 100,000 values");
        assertThat((List<?>) Json.parse(pastLimit)).hasSize(1);
    }
}
