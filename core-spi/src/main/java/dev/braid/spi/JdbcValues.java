package dev.braid.spi;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The standard JDBC reader and writer of each type. */
final class JdbcValues {
    private JdbcValues() {}

    static ValueReader reader(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> (row, column, target) -> appendLong(row.getBoolean(column) ? 1 : 0, row, target);
            case TINYINT, SMALLINT, INT, BIGINT ->
                (row, column, target) -> appendLong(row.getLong(column), row, target);
            case LARGEINT, DECIMAL -> (row, column, target) -> target.append(row.getBigDecimal(column));
            case FLOAT -> (row, column, target) -> appendDouble(row.getFloat(column), row, target);
            case DOUBLE -> (row, column, target) -> appendDouble(row.getDouble(column), row, target);
            case DATE -> (row, column, target) -> target.append(row.getObject(column, LocalDate.class));
            case DATETIME -> (row, column, target) -> target.append(row.getObject(column, LocalDateTime.class));
            case CHAR -> JdbcValues::readUnpadded;
            case HLL, BITMAP -> (row, column, target) -> target.append(row.getBytes(column));
            case ARRAY -> arrayReader(reader(type.elementType()));
            default -> (row, column, target) -> target.append(row.getString(column));
        };
    }

    static ValueWriter writer(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> (statement, at, source, row) -> statement.setBoolean(at, source.getLong(row) != 0);
            case TINYINT, SMALLINT, INT ->
                (statement, at, source, row) -> statement.setInt(at, (int) source.getLong(row));
            case BIGINT -> (statement, at, source, row) -> statement.setLong(at, source.getLong(row));
            case LARGEINT, DECIMAL ->
                (statement, at, source, row) -> statement.setBigDecimal(at, source.getDecimal(row));
            case FLOAT -> (statement, at, source, row) -> statement.setFloat(at, (float) source.getDouble(row));
            case DOUBLE -> (statement, at, source, row) -> statement.setDouble(at, source.getDouble(row));
            case DATE, DATETIME, ARRAY -> (statement, at, source, row) -> statement.setObject(at, source.get(row));
            default -> (statement, at, source, row) -> statement.setString(at, source.getString(row));
        };
    }

    // As text, since getBigDecimal cannot give NaN.
    static void readNumberText(ResultSet row, int column, ColumnVector target) throws SQLException {
        String text = row.getString(column);
        boolean hasExponent = text != null && (text.indexOf('E') >= 0 || text.indexOf('e') >= 0);
        target.append(hasExponent ? new BigDecimal(text) : text);
    }

    static void writeNumberText(PreparedStatement statement, int at, ColumnVector source, int row) throws SQLException {
        BigDecimal number = number(source, row);
        if (number == null) {
            throw new SQLException("'" + source.get(row) + "' is not a number that the column holds", "22018");
        }
        statement.setBigDecimal(at, number);
    }

    static ValueCheck scaled(int precision, int scale) {
        String refusal = "the column holds numbers of " + precision + " digits at scale " + scale;
        return (values, row) -> {
            BigDecimal number = number(values, row);
            boolean fits = number != null
                    && (number.signum() == 0
                            || (number.stripTrailingZeros().scale() <= scale
                                    && number.precision() - number.scale() <= precision - scale));
            return fits ? null : refusal;
        };
    }

    static @Nullable BigDecimal number(ColumnVector source, int row) {
        try {
            return source.type().kind() == Kind.DECIMAL
                    ? source.getDecimal(row)
                    : new BigDecimal(String.valueOf(source.get(row)).strip());
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static void appendLong(long value, ResultSet row, ColumnVector target) throws SQLException {
        if (value == 0 && row.wasNull()) {
            target.appendNull();
            return;
        }
        boolean fits = switch (target.type().kind()) {
            case TINYINT -> value == (byte) value;
            case SMALLINT -> value == (short) value;
            case INT -> value == (int) value;
            default -> true;
        };
        if (fits) {
            target.appendLong(value);
        } else {
            target.append(value);
        }
    }

    private static void appendDouble(double value, ResultSet row, ColumnVector target) throws SQLException {
        if (row.wasNull()) {
            target.appendNull();
        } else {
            target.appendDouble(value);
        }
    }

    static void readUnpadded(ResultSet row, int column, ColumnVector target) throws SQLException {
        String padded = row.getString(column);
        if (padded == null) {
            target.appendNull();
            return;
        }
        int end = padded.length();
        while (end > 0 && padded.charAt(end - 1) == ' ') {
            end--;
        }
        target.appendString(padded.substring(0, end));
    }

    static ValueReader arrayReader(ValueReader element) {
        return (row, column, target) -> {
            Array array = row.getArray(column);
            if (array == null) {
                target.appendNull();
                return;
            }
            try (ResultSet elements = array.getResultSet()) {
                while (elements.next()) {
                    element.read(elements, 2, target.elements());
                }
            }
            target.endArray();
        };
    }
}
