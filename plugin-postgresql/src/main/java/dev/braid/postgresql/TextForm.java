package dev.braid.postgresql;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Escapes;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.time.LocalDate;
import java.util.Locale;

/** Values as the server spells them, where that is not as Braid does: in literals, parameters and text COPY. */
final class TextForm {
    private static final long FIRST_DAY_AD = LocalDate.of(1, 1, 1).toEpochDay();
    private static final String BC = " BC";

    private TextForm() {}

    /** The text of a Java value of a Braid type. */
    static String of(Object value, DataType type) {
        ColumnVector vector = new ColumnVector(type, 1);
        vector.append(value);
        return append(new TextBuffer(), vector, 0, false).toString();
    }

    /** Appends a value that is not NULL. If it is {@code binary}, its text is the hex form of bytes. */
    static TextBuffer append(TextBuffer text, ColumnVector values, int row, boolean binary) {
        return switch (values.type().kind()) {
            case BOOLEAN -> text.append(values.getLong(row) != 0 ? '1' : '0');
            case DATE, DATETIME -> temporal(text, values, row);
            case ARRAY -> array(text, values, row, binary);
            case FLOAT, DOUBLE -> values.getLong(row) == Long.MIN_VALUE ? text.append("-0") : text.append(values, row);
            default ->
                binary
                        ? text.append("\\x")
                                .append(Values.toHex(Values.fromHex(values.getString(row)))
                                        .substring(2))
                        : text.append(values, row);
        };
    }

    /** The server's text of a date or a time in UTC, as Braid parses it. */
    static String toIso(String temporal) {
        return (temporal.endsWith(BC) ? otherEra(temporal.replace(BC, "")) : temporal).replace("+00", "");
    }

    private static TextBuffer temporal(TextBuffer text, ColumnVector values, int row) {
        long value = values.getLong(row);
        boolean date = values.type().kind() == Kind.DATE;
        long day = date ? value : Math.floorDiv(value, Temporals.MICROS_PER_DAY);
        if (day >= FIRST_DAY_AD) {
            return text.append(values, row);
        }
        String iso = new TextBuffer().append(values, row).toString();
        return text.append(iso.equals("-infinity") ? iso : otherEra(iso) + BC);
    }

    // The ISO year 0 is 1 BC, and -1 is 2 BC.
    private static String otherEra(String temporal) {
        int dash = temporal.indexOf('-', 1);
        int year = 1 - Integer.parseInt(temporal.substring(0, dash));
        return String.format(Locale.ROOT, year < 0 ? "%05d" : "%04d", year) + temporal.substring(dash);
    }

    private static TextBuffer array(TextBuffer text, ColumnVector values, int row, boolean binary) {
        ColumnVector elements = values.elements();
        TextBuffer element = new TextBuffer();
        text.append('{');
        for (int i = values.start(row); i < values.end(row); i++) {
            if (i > values.start(row)) {
                text.append(',');
            }
            if (elements.isNull(i) || elements.type().isNumber()) {
                text.append(elements, i);
            } else {
                element.truncate(0);
                append(element, elements, i, binary);
                text.append('"')
                        .append(element.bytes(), 0, element.length(), Escapes.QUOTED)
                        .append('"');
            }
        }
        return text.append('}');
    }
}
