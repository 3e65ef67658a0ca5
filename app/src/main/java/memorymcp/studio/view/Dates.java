package memorymcp.studio.view;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import memorymcp.memory.Counts;
import memorymcp.memory.Timestamps;

/** Stored times as a person reads them. One that another program wrote in some other form is shown as it is. */
public record Dates(Instant now, ZoneId zone) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH);
    private static final int RECENT_DAYS = 30;

    public String ago(String stored) {
        return Timestamps.parse(stored)
                .map(time -> Duration.between(time, now))
                .filter(age -> age.toMinutes() >= 0 && age.toDays() < RECENT_DAYS)
                .map(Dates::inWords)
                .orElseGet(() -> day(stored));
    }

    public String day(String stored) {
        return format(stored, DAY);
    }

    public String minute(String stored) {
        return format(stored, MINUTE);
    }

    private String format(String stored, DateTimeFormatter formatter) {
        return Timestamps.parse(stored).map(formatter.withZone(zone)::format).orElse(stored);
    }

    private static String inWords(Duration age) {
        if (age.toDays() > 0) {
            return Counts.of(age.toDays(), "day", "days") + " ago";
        }
        if (age.toHours() > 0) {
            return Counts.of(age.toHours(), "hour", "hours") + " ago";
        }
        return age.toMinutes() > 0 ? Counts.of(age.toMinutes(), "minute", "minutes") + " ago" : "just now";
    }
}
