package memorymcp.memory;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Times as they are stored: {@code 2026-03-14T09:26:53.589Z}, which sorts as text. */
public final class Timestamps {
    private Timestamps() {}

    /** Formats by hand, because {@code Instant.toString} drops zero milliseconds and a formatter is slow to load. */
    public static String format(Instant instant) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
        return time.toLocalDate() + "T" + pad(time.getHour(), 2) + ":" + pad(time.getMinute(), 2) + ":"
                + pad(time.getSecond(), 2) + "." + pad((int) Math.floorMod(instant.toEpochMilli(), 1000L), 3) + "Z";
    }

    /** Empty for a time that another program wrote in some other form. */
    public static Optional<Instant> parse(String text) {
        try {
            return Optional.of(Instant.parse(text));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static String pad(int value, int width) {
        String digits = Integer.toString(value);
        return "0".repeat(width - digits.length()) + digits;
    }
}
