package memorymcp.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a result, read by column name. SQLite columns may hold any type, so reads convert. */
public final class Row {
    private final List<String> columns;
    private final @Nullable Object[] values;

    /** Each value is null, String, Long, Double or byte[]. */
    public Row(List<String> columns, @Nullable Object[] values) {
        this.columns = columns;
        this.values = values;
    }

    public List<String> columns() {
        return columns;
    }

    public @Nullable Object value(String column) {
        int index = columns.indexOf(column);
        if (index < 0) {
            throw new IllegalArgumentException("No column " + column + " in " + columns);
        }
        return values[index];
    }

    public @Nullable String textOrNull(String column) {
        Object value = value(column);
        return value instanceof byte[] bytes ? new String(bytes, UTF_8) : value == null ? null : value.toString();
    }

    /** Empty for NULL. */
    public String text(String column) {
        return requireNonNullElse(textOrNull(column), "");
    }

    /** Zero for anything but a number. */
    public long integer(String column) {
        return value(column) instanceof Number number ? number.longValue() : 0;
    }

    /** Zero for anything but a number. */
    public double real(String column) {
        return value(column) instanceof Number number ? number.doubleValue() : 0;
    }

    public boolean flag(String column) {
        return integer(column) != 0;
    }

    /** Empty for anything but a blob. */
    public byte[] blob(String column) {
        return value(column) instanceof byte[] bytes ? bytes : new byte[0];
    }
}
