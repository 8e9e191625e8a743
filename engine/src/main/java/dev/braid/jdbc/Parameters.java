package dev.braid.jdbc;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns what JDBC's setters are given into the values that the Java API takes. */
final class Parameters {
    private static final long TO_THE_END = -1;

    private Parameters() {}

    /** A value that later changes to the given one cannot reach. An instant becomes the time that it is in the zone. */
    static @Nullable Object value(@Nullable Object given, ZoneId zone) throws SQLException {
        if (given == null || given instanceof Number || given instanceof String) {
            return given;
        } else if (given instanceof java.util.Date date) {
            return value(local(date), zone);
        } else if (given instanceof Instant || given instanceof OffsetDateTime || given instanceof ZonedDateTime) {
            return LocalDateTime.ofInstant(Instant.from((TemporalAccessor) given), zone);
        } else if (given instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (given instanceof UUID || given instanceof Character) {
            return given.toString();
        } else if (given instanceof byte[] bytes) {
            return bytes.clone();
        } else if (given instanceof Object[] elements) {
            return list(Arrays.asList(elements), zone);
        } else if (given instanceof Collection<?> elements) {
            return list(elements, zone);
        } else if (given instanceof java.sql.Array array) {
            return value(array.getArray(), zone);
        } else if (given instanceof Reader || given instanceof Clob) {
            return read(given instanceof Clob clob ? clob.getCharacterStream() : (Reader) given, TO_THE_END);
        } else if (given instanceof InputStream || given instanceof Blob) {
            return read(given instanceof Blob blob ? blob.getBinaryStream() : (InputStream) given, TO_THE_END);
        }
        return given;
    }

    private static @Nullable Object local(java.util.Date date) throws SQLException {
        try {
            return LegacyDates.local(date, null);
        } catch (DateTimeException e) {
            throw Failures.of(ErrorCode.INVALID_VALUE, date + " is not a day of the ISO calendar");
        }
    }

    static List<@Nullable Object> list(Collection<?> elements, ZoneId zone) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(elements.size());
        for (Object element : elements) {
            values.add(value(element, zone));
        }
        return values;
    }

    /** A value as one of {@link Types}, without loss. */
    static Object as(Object value, int jdbcType) {
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> Values.convert(value, DataType.BOOLEAN);
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Values.convert(value, DataType.INT);
            case Types.BIGINT -> Values.convert(value, DataType.BIGINT);
            case Types.REAL -> Values.convert(value, DataType.FLOAT);
            case Types.FLOAT, Types.DOUBLE -> Values.convert(value, DataType.DOUBLE);
            case Types.DECIMAL, Types.NUMERIC -> Cells.decimal(value);
            case Types.DATE -> Values.convert(value, DataType.DATE);
            case Types.TIMESTAMP -> Values.convert(value, DataType.datetime(DataType.MAX_DATETIME_DIGITS));
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR ->
                Values.convert(value, DataType.STRING);
            default -> value;
        };
    }

    static @Nullable String read(@Nullable Reader reader, long length) throws SQLException {
        if (reader == null) {
            return null;
        }
        StringWriter text = new StringWriter();
        try {
            reader.transferTo(text);
        } catch (IOException e) {
            throw unreadable(e);
        }
        return text.getBuffer().substring(0, taken(text.getBuffer().length(), length));
    }

    static byte @Nullable [] read(@Nullable InputStream stream, long length) throws SQLException {
        if (stream == null) {
            return null;
        }
        try {
            byte[] bytes = stream.readNBytes(length < 0 ? Integer.MAX_VALUE : AbstractStatement.narrow(length));
            taken(bytes.length, length);
            return bytes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static int taken(int available, long wanted) throws SQLException {
        if (available < wanted) {
            throw Failures.misuse("The stream ended after " + available + " of the " + wanted + " that were promised");
        }
        return wanted < 0 ? available : (int) wanted;
    }

    private static SQLException unreadable(IOException cause) {
        return Failures.misuse("The stream of a parameter cannot be read: " + cause.getMessage());
    }
}
