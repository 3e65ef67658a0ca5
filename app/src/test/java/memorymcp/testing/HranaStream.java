package memorymcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import memorymcp.json.JsonObject;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;

/** One Hrana stream: a SQLite connection that runs batches under sqld's rules. */
final class HranaStream implements AutoCloseable {
    private static final int ROW_BYTES = 5_000_000;
    private static final Pattern FORBIDDEN = Pattern.compile(
            "(?is)\\s*(vacuum|analyze|attach|detach|create\\s+temp|pragma\\s+(?!foreign_keys|integrity_check"
                    + "|quick_check|table_x?info|table_list|index_list|foreign_key_check|page_count|page_size"
                    + "|freelist_count|user_version\\s*$))");
    private static final Pattern WRITES =
            Pattern.compile("(?is)\\s*(insert|update|delete|replace|create|drop|alter|begin\\s+(immediate|exclusive)"
                    + "|pragma\\s+(foreign_keys|user_version|integrity_check|quick_check)"
                    + "|with\\b.*\\b(insert\\s+(or\\s+\\w+\\s+)?into|delete\\s+from|update\\s+\\w+\\s+set))");

    private final Connection connection;
    private final boolean fts5;
    private long bytesLeft;

    HranaStream(Path file, boolean fts5, long responseLimit) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(50);
        config.setGetGeneratedKeys(false);
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        this.connection = config.createConnection("jdbc:sqlite:" + file);
        ((SQLiteConnection) connection).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, ROW_BYTES);
        this.fts5 = fts5;
        this.bytesLeft = responseLimit;
    }

    static boolean writes(List<JsonObject> steps) {
        return steps.stream().anyMatch(step -> WRITES.matcher(sql(step)).lookingAt());
    }

    static JsonObject refusal(String code, String message) {
        return new JsonObject().put("type", "error").put("error", error(code, message));
    }

    /** The entry of {@code results} for one batch. */
    JsonObject run(List<JsonObject> steps) {
        for (JsonObject step : steps) {
            if (FORBIDDEN.matcher(sql(step)).lookingAt()) {
                return refusal("SQL_PARSE_ERROR", "unsupported statement: " + sql(step));
            }
        }
        List<JsonObject> results = new ArrayList<>();
        List<JsonObject> errors = new ArrayList<>();
        for (JsonObject step : steps) {
            JsonObject result = null;
            JsonObject error = null;
            if (step.object("condition")
                    .map(condition -> holds(condition, results))
                    .orElse(true)) {
                try {
                    result = execute(step);
                    bytesLeft -= result.toString().getBytes(UTF_8).length;
                } catch (SQLException e) {
                    error = error(
                            SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)
                                    .name(),
                            e.getMessage());
                } catch (IllegalArgumentException e) {
                    error = error("ARGS_INVALID", e.getMessage());
                }
            }
            if (bytesLeft < 0) {
                return refusal("RESPONSE_TOO_LARGE", "Response is too large");
            }
            results.add(result);
            errors.add(error);
        }
        JsonObject result = new JsonObject().put("step_results", results).put("step_errors", errors);
        return new JsonObject()
                .put("type", "ok")
                .put("response", new JsonObject().put("type", "batch").put("result", result));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private JsonObject execute(JsonObject step) throws SQLException {
        String sql = fts5 ? sql(step) : sql(step).replaceAll("(?i)using\\s+fts5", "USING fts5_absent");
        List<JsonObject> arguments = step.object("stmt").orElseThrow().objects("args");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            if (statement.getParameterMetaData().getParameterCount() != arguments.size()) {
                throw new IllegalArgumentException("the arguments do not match the parameters");
            }
            for (int i = 0; i < arguments.size(); i++) {
                statement.setObject(i + 1, decode(arguments.get(i)));
            }
            List<JsonObject> columns = new ArrayList<>();
            List<List<JsonObject>> rows = new ArrayList<>();
            if (statement.execute()) {
                ResultSet found = statement.getResultSet();
                for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                    columns.add(new JsonObject().put("name", found.getMetaData().getColumnLabel(i)));
                }
                while (found.next()) {
                    List<JsonObject> row = new ArrayList<>();
                    for (int i = 1; i <= columns.size(); i++) {
                        row.add(encode(found.getObject(i)));
                    }
                    rows.add(row);
                }
            }
            return new JsonObject()
                    .put("cols", columns)
                    .put("rows", rows)
                    .put("affected_row_count", Math.max(0, statement.getUpdateCount()));
        }
    }

    private static boolean holds(JsonObject condition, List<JsonObject> results) {
        return switch (condition.string("type").orElseThrow()) {
            case "ok" -> results.get(condition.number("step").orElseThrow().intValue()) != null;
            case "not" -> !holds(condition.object("cond").orElseThrow(), results);
            case "and" -> condition.objects("conds").stream().allMatch(each -> holds(each, results));
            case "or" -> condition.objects("conds").stream().anyMatch(each -> holds(each, results));
            default -> throw new IllegalStateException("Servers disagree on the condition " + condition);
        };
    }

    private static Object decode(JsonObject value) {
        return switch (value.string("type").orElseThrow()) {
            case "null" -> null;
            case "integer" -> Long.valueOf(value.string("value").orElseThrow());
            case "float" -> Double.valueOf(value.number("value").orElseThrow().doubleValue());
            case "text" -> value.string("value").orElseThrow();
            case "blob" -> Base64.getDecoder().decode(value.string("base64").orElseThrow());
            default -> throw new IllegalArgumentException("unknown type of value");
        };
    }

    private static JsonObject encode(Object value) {
        if (value instanceof byte[] bytes) {
            return typed("blob")
                    .put("base64", Base64.getEncoder().withoutPadding().encodeToString(bytes));
        }
        if (value instanceof Double) {
            return typed("float").put("value", value);
        }
        return value == null
                ? typed("null")
                : typed(value instanceof Number ? "integer" : "text").put("value", value.toString());
    }

    private static JsonObject typed(String type) {
        return new JsonObject().put("type", type);
    }

    private static JsonObject error(String code, String message) {
        return new JsonObject().put("message", message).put("code", code);
    }

    static String sql(JsonObject step) {
        return step.object("stmt").flatMap(statement -> statement.string("sql")).orElseThrow();
    }
}
