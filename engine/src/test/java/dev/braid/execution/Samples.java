package dev.braid.execution;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Awkward values of every type, with a NULL among them. */
final class Samples {
    private static final List<LocalDateTime> TIMES = List.of(
            LocalDateTime.MIN,
            LocalDateTime.MAX,
            LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000),
            LocalDateTime.of(-299, 3, 9, 1, 2, 3),
            LocalDateTime.of(9999, 12, 31, 0, 0));

    private Samples() {}

    /** One vector for each plain type, then arrays of each, then an array of arrays. */
    static Stream<ColumnVector> all() {
        Stream<ColumnVector> arrays = plain().map(Samples::arrayOf);
        return Stream.of(plain(), arrays, Stream.of(arrayOf(arrayOf(of(DataType.STRING, "a")))))
                .flatMap(each -> each);
    }

    static Stream<ColumnVector> plain() {
        return Stream.of(
                of(DataType.BOOLEAN, true, false),
                of(DataType.TINYINT, -128, 127, 0),
                of(DataType.SMALLINT, -32768, 32767, -129, 128),
                of(DataType.INT, Integer.MIN_VALUE, Integer.MAX_VALUE, -32768, 1000, 999),
                of(DataType.BIGINT, Long.MIN_VALUE, Long.MAX_VALUE, -1, 1L << 31, -(1L << 31)),
                of(
                        DataType.LARGEINT,
                        BigInteger.ONE.shiftLeft(127).negate(),
                        BigInteger.ONE.shiftLeft(64),
                        -1,
                        Long.MIN_VALUE),
                of(DataType.FLOAT, 0.7f, Float.NaN, Float.NEGATIVE_INFINITY, Float.MIN_VALUE, Float.MAX_VALUE),
                of(DataType.DOUBLE, 0.1, Double.NaN, Double.POSITIVE_INFINITY, Double.MIN_VALUE, 1e300),
                of(DataType.decimal(4, 1), "-999.9", "0.1", "127"),
                of(DataType.decimal(9, 9), "0.999999999", "-0.000000001", "0.5"),
                of(DataType.decimal(18, 2), "-9999999999999999.99", "1.10", "1000"),
                of(DataType.decimal(38, 10), "-9999999999999999999999999999.9999999999", "0.0000000001", "3"),
                of(DataType.decimal(38, 30), "1.5", "0"),
                of(
                        DataType.DATE,
                        LocalDate.MIN,
                        LocalDate.MAX,
                        LocalDate.of(-299, 3, 9),
                        LocalDate.of(0, 1, 1),
                        "12345-01-01"),
                of(DataType.datetime(0), "2024-02-29 01:02:03", LocalDateTime.MAX),
                of(DataType.datetime(6), TIMES.toArray()),
                of(
                        DataType.datetime(9),
                        Stream.concat(
                                        TIMES.stream(),
                                        Stream.of(
                                                "1969-12-31 23:59:59.999999999",
                                                "9999-12-31 23:59:59.9999999",
                                                "0001-01-01 00:00:00.000000001"))
                                .toArray()),
                of(DataType.varchar(3), "", "äöü", "ab ", "12"),
                of(DataType.STRING, "", "NULL", "twelve bytes", "thirteen byte", "\"'\\,[]\n\0😀", "x".repeat(5000)));
    }

    static List<@Nullable Object> values(ColumnVector column) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int row = 0; row < column.size(); row++) {
            values.add(column.get(row));
        }
        return values;
    }

    private static ColumnVector arrayOf(ColumnVector elements) {
        return of(DataType.array(elements.type()), values(elements), List.of());
    }

    private static ColumnVector of(DataType type, Object... values) {
        ColumnVector column = new ColumnVector(type, 1);
        column.appendNull();
        Arrays.stream(values).forEach(column::append);
        return column;
    }
}
