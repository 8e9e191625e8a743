package dev.braid.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The values that a function's Java code works on.
 *
 * @param values a list that can be searched for null
 * @param result the type of the call
 */
record Arguments(List<@Nullable Object> values, List<DataType> types, DataType result) {
    int count() {
        return values.size();
    }

    Object value(int position) {
        return requireNonNull(values.get(position));
    }

    DataType type(int position) {
        return types.get(position);
    }

    String text(int position) {
        return (String) value(position);
    }

    byte[] bytes(int position) {
        return text(position).getBytes(UTF_8);
    }

    long integer(int position) {
        return ((Number) value(position)).longValue();
    }

    /** An optional argument. */
    long integer(int position, long absent) {
        return position < count() ? integer(position) : absent;
    }

    double real(int position) {
        return (Double) value(position);
    }

    /** A number's digits as they print. */
    BigDecimal decimal(int position) {
        return Numbers.digits(value(position), type(position));
    }

    /** A DATETIME, or the start of a DATE. */
    LocalDateTime time(int position) {
        return Dates.time(value(position));
    }

    @Override
    public String toString() {
        StringJoiner all = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < count(); i++) {
            all.add(values.get(i) == null ? "NULL" : Values.shown(value(i)));
        }
        return all.toString();
    }
}
