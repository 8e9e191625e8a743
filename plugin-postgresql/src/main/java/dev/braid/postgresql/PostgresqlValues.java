package dev.braid.postgresql;

import dev.braid.spi.TypeMapping;
import dev.braid.spi.ValueReader;
import dev.braid.spi.ValueWriter;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Reads and writes single values through JDBC, as the server's text: the driver's own conversions shift and round. */
final class PostgresqlValues {
    private PostgresqlValues() {}

    static ValueReader reader(DataType type) {
        if (type.isTemporal()) {
            return (row, column, target) -> {
                String text = row.getString(column);
                target.append(text == null ? null : TextForm.toIso(text));
            };
        }
        return type.isInteger() || type.isFloating() || type.kind() == Kind.BOOLEAN
                ? TypeMapping.of(type).reader()
                : (row, column, target) -> target.append(row.getString(column));
    }

    /** Reads an amount, whether as a number or with the signs and separators of the server's locale. */
    static void readMoney(ResultSet row, int column, ColumnVector target) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            target.appendNull();
            return;
        }
        BigDecimal amount = new BigDecimal(
                new BigInteger(text.replaceAll("\\D", "")), target.type().scale());
        target.append(text.contains("-") || text.contains("(") ? amount.negate() : amount);
    }

    static ValueReader arrayReader(ValueReader element) {
        return (row, column, target) -> {
            String text = row.getString(column);
            if (text != null && text.startsWith("{{", text.indexOf('{'))) {
                throw nestedArray();
            }
            ValueReader.ofArray(element).read(row, column, target);
        };
    }

    /** The error for an array of several dimensions, which any array column may hold. */
    static BraidException nestedArray() {
        return new BraidException(
                ErrorCode.INVALID_VALUE,
                "an array has more than one dimension. Read the column as text, through a view or query()");
    }

    /** Binds untyped text, which the server reads as the column's own type. */
    static ValueWriter writer(boolean binary) {
        return (statement, parameter, source, row) -> statement.setObject(
                parameter,
                TextForm.append(new TextBuffer(), source, row, binary).toString(),
                Types.OTHER);
    }

    static @Nullable String checkDate(ColumnVector values, int row) {
        long value = values.getLong(row);
        boolean date = values.type().kind() == Kind.DATE;
        long first = PostgresqlSyntax.FIRST_DAY.toEpochDay() * (date ? 1 : Temporals.MICROS_PER_DAY);
        long infinity = date ? Temporals.INFINITE_DAYS : Temporals.INFINITE_MICROS;
        return value >= first || value == -infinity
                ? null
                : "the column holds no date before " + PostgresqlSyntax.FIRST_DAY;
    }
}
