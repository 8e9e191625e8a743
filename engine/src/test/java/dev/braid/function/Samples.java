package dev.braid.function;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types, and awkward values of each. */
final class Samples {
    static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INT,
            DataType.BIGINT,
            DataType.LARGEINT,
            DataType.decimal(2, 2),
            DataType.decimal(4, 1),
            DataType.decimal(15, 2),
            DataType.decimal(18, 0),
            DataType.decimal(20, 6),
            DataType.decimal(38, 0),
            DataType.decimal(38, 10),
            DataType.decimal(38, 36),
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.STRING,
            DataType.varchar(3),
            DataType.DATE,
            DataType.datetime(0),
            DataType.datetime(3),
            DataType.datetime(6),
            DataType.datetime(9),
            DataType.array(DataType.INT),
            DataType.array(DataType.STRING),
            DataType.array(DataType.array(DataType.DATE)));

    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "-1",
            "2",
            "-2",
            "3",
            "5",
            "7",
            "-7",
            "12",
            "127",
            "-128",
            "255",
            "32767",
            "-32768",
            "20240229",
            "2147483647",
            "-2147483648",
            "20240229235959",
            "9007199254740993",
            "999999999999999999",
            "9223372036854775807",
            "-9223372036854775808",
            "18446744073709553665",
            "9".repeat(38),
            "-" + "9".repeat(38),
            "170141183460469231731687303715884105727",
            "-170141183460469231731687303715884105728",
            "0.5",
            "-0.5",
            "1.5",
            "2.5",
            "-2.5",
            "0.05",
            "-0.99",
            "0.7",
            "1.005",
            "127.9",
            "-128.9",
            "999.9",
            "9999999999999.99",
            "0.000001",
            "123456789.123456",
            "0.0000000001",
            "9".repeat(28) + "." + "9".repeat(10),
            "0." + "3".repeat(36),
            "-99." + "9".repeat(36),
            "1e15",
            "1e16",
            "1e-5",
            "3e38",
            "1e308",
            "-1e308",
            "4.9e-324",
            "NaN",
            "Infinity",
            "-Infinity");
    private static final List<String> TIMES = List.of(
            "1970-01-01",
            "2024-02-29",
            "2023-01-31",
            "2021-01-03",
            "1582-10-09",
            "0001-01-01",
            "0000-12-31",
            "-2000-03-09",
            "9999-12-31",
            "12345-06-07",
            "infinity",
            "-infinity",
            "2021-03-28 02:20:00",
            "2024-12-30 12:00:01",
            "1969-12-31 23:59:59.5",
            "2020-12-31 23:59:59.999999",
            "-0044-03-15 11:30:00.25",
            "9999-12-31 23:59:59.9999999",
            "1969-12-31 23:59:59.999999999");
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "a",
            "A",
            "ab",
            " a b ",
            "aaa",
            ",",
            "a,b,,c",
            "%",
            "a_",
            "\\",
            "'",
            "\"",
            "a\0b",
            "\r\n",
            "\u00a0a\u2003",
            "e\u0301",
            "Straße",
            "İǆΣ",
            "😀é",
            "{0}",
            "$1",
            "$.a",
            "{\"a\": [1, 2.50]}",
            "[1, null]",
            "%Y-%m-%d %H:%i:%s.%f",
            "%T",
            "Asia/Tokyo",
            "true",
            " 12 ",
            "+1",
            "1.",
            ".5",
            "1_000",
            "0x10",
            "1e2",
            "2023-02-30",
            "2024-2-3",
            "2024-02-03 24:00:00",
            "2024-02-03T01:02");

    private Samples() {}

    /** Values of a type, the first of which is NULL. */
    static List<@Nullable Object> of(DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        values.add(null);
        if (type.kind() == Kind.ARRAY) {
            List<@Nullable Object> elements = of(type.elementType());
            values.addAll(List.of(List.of(), elements.subList(0, 1), elements.subList(1, 3), elements));
            return values;
        }
        for (String text :
                Stream.of(NUMBERS, TIMES, TEXTS).flatMap(List::stream).toList()) {
            Object value = fitting(text, type);
            if (value != null && !values.contains(value)) {
                values.add(value);
            }
        }
        return values;
    }

    private static @Nullable Object fitting(String text, DataType type) {
        try {
            return Values.convert(text, type);
        } catch (BraidException doesNotFit) {
            return null;
        }
    }
}
