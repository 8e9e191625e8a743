package dev.braid.mysql;

import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.util.HexFormat;

/** How a written column's values are spelled. */
enum Form {
    /** The only form that needs escapes. */
    TEXT,
    /** Hex digits, for bytes. */
    HEX,
    NUMBER,
    TEMPORAL,
    FLAG,
    /** With all the digits of a double. A FLOAT's own few would be rounded twice. */
    FLOATING,
    /** With four digits, since the text 0 means the year 2000. */
    YEAR;

    static Form[] of(WriteRequest request) {
        return request.columns().stream().map(Form::of).toArray(Form[]::new);
    }

    private static Form of(WriteRequest.Target column) {
        String typeName = column.source().typeName();
        return switch (column.mapping().type().kind()) {
            case BOOLEAN -> FLAG;
            case FLOAT, DOUBLE -> FLOATING;
            case DATE, DATETIME -> TEMPORAL;
            case CHAR, VARCHAR, STRING -> typeName.matches("bit|.*binary|.*blob") ? HEX : TEXT;
            default -> typeName.equals("year") ? YEAR : NUMBER;
        };
    }

    /** Appends a value that is not NULL, without quotes or escapes. */
    TextBuffer append(TextBuffer out, ColumnVector values, int row) {
        return switch (this) {
            case HEX -> out.append(HexFormat.of().formatHex(Values.fromHex(values.getString(row))));
            case FLAG -> out.append(values.getLong(row) == 0 ? '0' : '1');
            case FLOATING -> {
                String digits = Double.toString(values.getDouble(row));
                yield out.append(digits).append(digits.contains("E") ? "" : "E0");
            }
            case YEAR -> values.getLong(row) == 0 ? out.append("0000") : out.append(values, row);
            case TEXT, NUMBER, TEMPORAL -> out.append(values, row);
        };
    }
}
