package dev.braid.doris.load;

import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Escapes;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Writes rows as lines of JSON or CSV. Text is always in quotes, so no value can pass for a delimiter or for NULL. */
final class RowEncoder {
    private final Field[] fields;
    private final Escapes escapes;
    private final TextBuffer rowEnd;
    private final TextBuffer quoteAndRowEnd;
    private final String columnsHeader;
    private final TextBuffer scratch = new TextBuffer();

    /** How a column's values are written. */
    private enum Form {
        TEXT,
        NUMBER,
        DATE,
        OTHER
    }

    /**
     * A column. All that lies between two values is appended at once, since an append costs as much as a short value.
     *
     * @param first what leads to its value or stands for its NULL, when no quote is open
     * @param closing the same, when the value before it still needs its closing quote
     */
    private record Field(Form form, boolean quoted, Lead first, Lead closing) {}

    private record Lead(TextBuffer toValue, TextBuffer asNull) {}

    RowEncoder(List<WriteRequest.Target> columns, LoadOptions options) {
        boolean csv = options.csv;
        String end = csv ? options.delimiters.line() : "}\n";
        this.fields = new Field[columns.size()];
        this.escapes = csv ? Escapes.QUOTED : Escapes.JSON;
        this.rowEnd = text(end);
        this.quoteAndRowEnd = text('"' + end);
        List<String> names = new ArrayList<>();
        List<String> conversions = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            DataType type = columns.get(i).mapping().type();
            String name = loadable(columns.get(i).source().name());
            if (isSketch(type)) {
                conversions.add("`" + name + "`=" + type + "_FROM_BASE64(`braid_base64_" + i + "`)");
                name = "braid_base64_" + i;
            }
            names.add("`" + name + "`");
            String before =
                    csv ? (i == 0 ? "" : options.delimiters.field()) : (i == 0 ? "{" : ",") + "\"" + name + "\":";
            fields[i] = field(type, before, isQuoted(type, options), csv ? "\\N" : "null");
        }
        names.addAll(conversions);
        this.columnsHeader = String.join(",", names);
    }

    /** The value of the header {@code columns}. */
    String columnsHeader() {
        return columnsHeader;
    }

    void append(TextBuffer out, Batch batch, int row) {
        boolean open = false;
        for (int i = 0; i < fields.length; i++) {
            Field field = fields[i];
            ColumnVector values = batch.column(i);
            Lead lead = open ? field.closing : field.first;
            if (values.isNull(row)) {
                out.append(lead.asNull);
                open = false;
                continue;
            }
            out.append(lead.toValue);
            open = field.quoted;
            if (field.form == Form.TEXT) {
                out.append(values.bytes(), values.start(row), values.end(row), escapes);
            } else if (field.form == Form.NUMBER) {
                out.appendNumber(values, row);
            } else if (field.form == Form.DATE) {
                out.appendDate(values.getLong(row));
            } else {
                appendOther(out, field, values, row);
            }
        }
        out.append(open ? quoteAndRowEnd : rowEnd);
    }

    private void appendOther(TextBuffer out, Field field, ColumnVector values, int row) {
        switch (values.type().kind()) {
            case FLOAT -> out.append(Float.toString((float) values.getDouble(row)));
            case DOUBLE -> out.append(Double.toString(values.getDouble(row)));
            case HLL, BITMAP -> out.append(Base64.getEncoder().encodeToString(Values.fromHex(values.getString(row))));
            case ARRAY -> {
                (field.quoted ? scratch : out).appendJson(values, row);
                out.append(scratch.bytes(), 0, scratch.length(), escapes);
                scratch.truncate(0);
            }
            default -> out.append(values, row);
        }
    }

    private static Field field(DataType type, String before, boolean quoted, String nullText) {
        Form form = type.isText()
                ? Form.TEXT
                : type.isExactNumber() ? Form.NUMBER : type.kind() == Kind.DATE ? Form.DATE : Form.OTHER;
        String toValue = quoted ? before + '"' : before;
        return new Field(
                form,
                quoted,
                new Lead(text(toValue), text(before + nullText)),
                new Lead(text('"' + toValue), text('"' + before + nullText)));
    }

    private static boolean isQuoted(DataType type, LoadOptions options) {
        if (type.isText() || isSketch(type)) {
            return true;
        }
        // A long number is a JSON string, so that no version of Doris reads it as a double.
        return options.csv
                ? type.kind() == Kind.ARRAY || options.delimiters.canOccurInPlainValues()
                : type.isTemporal() || type.kind() == Kind.DECIMAL || type.kind() == Kind.LARGEINT;
    }

    private static boolean isSketch(DataType type) {
        return type.kind() == Kind.HLL || type.kind() == Kind.BITMAP;
    }

    private static TextBuffer text(String constant) {
        return new TextBuffer().append(constant);
    }

    private static String loadable(String column) {
        if (!LoadHeaders.isPlain(column) || column.matches(".*[`\"\\\\].*")) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    "Stream Load cannot name a column with a quote, a backslash or a control character in it."
                            + " Leave the column out, or write over JDBC with PROPERTIES ('fe_hosts' = '')");
        }
        return column;
    }
}
