package dev.braid.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Syntax;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.TextBuffer;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MySQL's spelling, in forms that mean the same under every {@code sql_mode}. */
public class MySqlSyntax implements Syntax {
    static final int MAX_SCALE = 30;
    static final int MAX_FRACTION_DIGITS = 6;

    private final int maxPacket;

    /** The syntax of a server that takes statements of so many bytes. */
    public MySqlSyntax(int maxPacket) {
        this.maxPacket = maxPacket;
    }

    /** Appends the literal of UTF-8 text. What a backslash means depends on the mode, so text with one goes as hex. */
    static TextBuffer appendLiteral(TextBuffer sql, byte[] text, int start, int end) {
        int before = sql.length();
        int copied = start;
        sql.append('\'');
        for (int i = start; i < end; i++) {
            if (text[i] == '\'') {
                sql.append(text, copied, i + 1);
                copied = i;
            } else if (text[i] == '\\' || text[i] == 0) {
                sql.truncate(before);
                return sql.append("_utf8mb4 X'")
                        .append(HexFormat.of().formatHex(text, start, end))
                        .append('\'');
            }
        }
        return sql.append(text, copied, end).append('\'');
    }

    static String textLiteral(String value) {
        byte[] text = value.getBytes(UTF_8);
        return appendLiteral(new TextBuffer(), text, 0, text.length).toString();
    }

    @Override
    public String quote(String identifier) {
        return Syntax.enclose(identifier, "`", "`");
    }

    @Override
    public @Nullable String literal(DataType type, @Nullable Object value) {
        return value == null && castType(type) == null ? "NULL" : Syntax.super.literal(type, value);
    }

    @Override
    public @Nullable String decimal(String digits, DataType type) {
        if (type.scale() > MAX_SCALE) {
            return null;
        }
        // A whole number of 64 bits would be a BIGINT UNSIGNED, which makes the arithmetic around it unsigned.
        boolean unsigned =
                type.scale() == 0 && new BigDecimal(digits).toBigInteger().bitLength() == Long.SIZE;
        return unsigned ? digits + ".0" : digits;
    }

    @Override
    public @Nullable String floating(double value, DataType type) {
        String digits = Double.toString(value);
        return Double.isFinite(value) ? digits + (digits.contains("E") ? "" : "E0") : null;
    }

    @Override
    public @Nullable String text(String value) {
        return textLiteral(value);
    }

    @Override
    public @Nullable String date(String text) {
        return "DATE '" + text + "'";
    }

    @Override
    public @Nullable String datetime(String text, DataType type) {
        int end = Math.min(text.length(), "0000-00-00 00:00:00.".length() + MAX_FRACTION_DIGITS);
        return text.substring(end).matches("0*") ? "TIMESTAMP '" + text.substring(0, end) + "'" : null;
    }

    @Override
    public @Nullable String castType(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> "SIGNED";
            case LARGEINT, DECIMAL ->
                type.scale() <= MAX_SCALE ? "DECIMAL(" + type.precision() + "," + type.scale() + ")" : null;
            case CHAR, VARCHAR, STRING -> "CHAR";
            case DATE -> "DATE";
            case DATETIME -> type.precision() <= MAX_FRACTION_DIGITS ? type.toString() : null;
            default -> null;
        };
    }

    @Override
    public boolean booleansAreValues() {
        return true;
    }

    // Beside long text, a key is hashed by its bytes. The addition makes -0 into 0.
    @Override
    public String groupKey(String value, DataType type) {
        return type.isFloating() ? value + " + 0E0" : value;
    }

    @Override
    public String sortKey(String key, boolean descending, boolean nullsFirst) {
        String direction = descending ? " DESC" : "";
        return (nullsFirst == descending ? "ISNULL(" + key + ")" + direction + ", " : "") + key + direction;
    }

    @Override
    public @Nullable String limit(String select, boolean ordered, long offset, long count) {
        return Syntax.limitOffset(select, offset, count);
    }

    /** One list is searched by halves, and a chain of lists one by one. */
    // A hash join clamps a key to the digits of a DECIMAL side, and does not compare again: 999.99 joins 32767.
    @Override
    public String joinEquality(String equality, String left, String right, List<DataType> types) {
        boolean decimal = types.stream().anyMatch(type -> !type.isInteger());
        return decimal ? equality + " AND " + left + " >= " + right + " AND " + left + " <= " + right : equality;
    }

    @Override
    public int maxListSize() {
        return maxKeys();
    }

    /** As many as the session's {@code range_optimizer_max_mem_size} turns into index lookups. */
    @Override
    public int maxKeys() {
        return 100_000;
    }

    /** A character takes up to three bytes. */
    @Override
    public int maxStatementLength() {
        return maxPacket / 3 - 16;
    }
}
