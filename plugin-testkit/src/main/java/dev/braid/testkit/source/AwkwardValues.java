package dev.braid.testkit.source;

import dev.braid.spi.TypeMapping;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** For each type, a few everyday values, and those on which databases are known to differ. */
public final class AwkwardValues {
    private static final String SMALL_NUMBERS = "0 1 2 3 -1 -2 7 10 -7 0.5 1.5 2.5 -2.5 0.1 0.25 9.99 -0.05";
    private static final String LARGE_NUMBERS = "99 100 127 -128 255 256 1999 32767 -32768 65535 16777217 2147483647"
            + " -2147483648 4294967295 9007199254740993 9223372036854775807 -9223372036854775808 18446744073709551615"
            + " 170141183460469231731687303715884105727 -170141183460469231731687303715884105728"
            + " 0.005 1234.565 -1234.565 0.333333";
    private static final String FLOATING = "1e-7 1e15 1e22 0.30000000000000004 3.4028235e38 1.1754944e-38"
            + " 1.7976931348623157e308 -1.7976931348623157e308 2.2250738585072014e-308 NaN Infinity -Infinity";
    private static final List<String> ORDINARY_TEXT =
            List.of("a", "A", "b", "B", "ab", "Ab", "abc", "a b", "1", "12", "z");
    private static final List<String> EXTREME_TEXT = List.of(
            "",
            " ",
            "a ",
            "a  ",
            " a",
            "a\t",
            "a\n",
            "é",
            "É",
            "e",
            "e\u0301",
            "ß",
            "ss",
            "İ",
            "ı",
            "中文",
            "😀",
            "😁",
            "a😀b",
            "\uFF5E",
            "\\",
            "a\\",
            "\\N",
            "a\\b",
            "'",
            "it's",
            "\"",
            "%",
            "_",
            "a%",
            "a_c",
            "[a]",
            "?",
            "a,b",
            "a\0b",
            "NULL",
            "-1.5",
            "2024-01-31",
            "'; --");
    private static final List<String> ORDINARY_TIMES = List.of(
            "2024-01-31",
            "2024-02-29",
            "2023-12-31",
            "2000-01-01",
            "2021-01-03",
            "2024-02-29 12:30:45",
            "2023-12-31 23:59:59",
            "2024-01-31 01:02:03.5");
    private static final List<String> EXTREME_TIMES = List.of(
            "0000-01-01",
            "0001-01-01",
            "0099-06-15",
            "1000-01-01",
            "1582-10-10",
            "1752-09-05",
            "1893-04-01",
            "1900-01-01",
            "1969-12-31",
            "1970-01-01",
            "2038-01-20",
            "2149-06-07",
            "2300-01-01",
            "9999-12-31",
            "1969-12-31 23:59:59",
            "1969-12-31 23:59:59.999",
            "2038-01-19 03:14:07",
            "9999-12-31 23:59:59",
            "9999-12-31 23:59:59.999999",
            "2024-02-29 23:59:59.999999",
            "2024-02-29 00:00:00.000000001",
            // Berlin and New York skip or repeat these when their clocks change.
            "2024-03-31 02:30:00",
            "2024-10-27 02:30:00",
            "2024-03-10 02:30:00",
            "infinity",
            "-infinity");

    private AwkwardValues() {}

    /** Values on which no everyday arithmetic overflows. */
    public static List<Object> ordinary(DataType type) {
        if (type.kind() == Kind.ARRAY) {
            List<Object> elements = ordinary(type.elementType());
            return elements.isEmpty() ? List.of() : List.of(elements.subList(0, 1), elements);
        }
        return convert(type, type.isText() ? ORDINARY_TEXT : type.isTemporal() ? ORDINARY_TIMES : words(SMALL_NUMBERS));
    }

    public static List<Object> extreme(DataType type) {
        if (type.kind() == Kind.ARRAY) {
            Stream<Object> singles = extreme(type.elementType()).stream().map(List::of);
            return Stream.concat(Stream.of(List.of(), Collections.singletonList(null)), singles)
                    .toList();
        } else if (type.kind() == Kind.DECIMAL) {
            BigDecimal least = BigDecimal.ONE.movePointLeft(type.scale());
            BigDecimal most =
                    BigDecimal.TEN.pow(type.precision() - type.scale()).subtract(least);
            return convert(type, words(LARGE_NUMBERS + " " + least + " " + most + " " + most.negate()));
        } else if (type.isFloating()) {
            List<Object> values = new ArrayList<>(convert(type, words(LARGE_NUMBERS + " " + FLOATING)));
            values.add(Values.convert(-0.0, type));
            return values;
        }
        return convert(type, type.isText() ? EXTREME_TEXT : type.isTemporal() ? EXTREME_TIMES : words(LARGE_NUMBERS));
    }

    /** Whether a mapping's check lets a value of its type be written. */
    public static boolean fits(Object value, TypeMapping mapping) {
        ColumnVector vector = new ColumnVector(mapping.type(), 1);
        vector.append(value);
        try {
            return mapping.check().refusal(vector, 0) == null;
        } catch (BraidException malformed) {
            return false;
        }
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    private static List<Object> convert(DataType type, List<String> texts) {
        boolean simple = type.isNumber() || type.isText() || type.isTemporal() || type.kind() == Kind.BOOLEAN;
        return simple
                ? texts.stream().flatMap(text -> convert(text, type)).distinct().toList()
                : List.of();
    }

    private static Stream<Object> convert(String text, DataType type) {
        try {
            return Stream.of(Values.convert(text, type));
        } catch (BraidException doesNotFit) {
            return Stream.empty();
        }
    }
}
