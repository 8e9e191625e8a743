package dev.braid.doris.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Writes rows as lines of JSON or CSV. Text is always in quotes, so no value can pass for a delimiter or for NULL. */
final class RowEncoder {
    private final boolean csv;
    private final Field[] fields;
    private final byte[] nullText;
    private final byte[] rowEnd;
    private final String columnsHeader;
    private final TextBuffer scratch = new TextBuffer();

    /** A column, with what comes before its value, and whether a value that needs no escapes is quoted too. */
    private record Field(Kind kind, byte[] before, boolean quoted) {}

    RowEncoder(List<WriteRequest.Target> columns, LoadOptions options) {
        this.csv = options.csv;
        this.fields = new Field[columns.size()];
        this.nullText = (csv ? "\\N" : "null").getBytes(UTF_8);
        this.rowEnd = (csv ? options.delimiters.line() : "}\n").getBytes(UTF_8);
        List<String> names = new ArrayList<>();
        List<String> conversions = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            DataType type = columns.get(i).mapping().type();
            String name = loadable(columns.get(i).source().name());
            if (type.kind() == Kind.HLL || type.kind() == Kind.BITMAP) {
                conversions.add("`" + name + "`=" + type + "_FROM_BASE64(`braid_base64_" + i + "`)");
                name = "braid_base64_" + i;
            }
            names.add("`" + name + "`");
            String before =
                    csv ? (i == 0 ? "" : options.delimiters.field()) : (i == 0 ? "{" : ",") + "\"" + name + "\":";
            // A long number is a JSON string, so that no version of Doris reads it as a double.
            boolean quoted = csv
                    ? options.delimiters.canOccurInPlainValues()
                    : type.isTemporal() || type.kind() == Kind.DECIMAL || type.kind() == Kind.LARGEINT;
            fields[i] = new Field(type.kind(), before.getBytes(UTF_8), quoted);
        }
        names.addAll(conversions);
        this.columnsHeader = String.join(",", names);
    }

    /** The value of the header {@code columns}. */
    String columnsHeader() {
        return columnsHeader;
    }

    void append(TextBuffer out, Batch batch, int row) {
        for (int i = 0; i < fields.length; i++) {
            Field field = fields[i];
            ColumnVector values = batch.column(i);
            out.append(field.before, 0, field.before.length);
            if (values.isNull(row)) {
                out.append(nullText, 0, nullText.length);
            } else {
                appendValue(out, field, values, row);
            }
        }
        out.append(rowEnd, 0, rowEnd.length);
    }

    private void appendValue(TextBuffer out, Field field, ColumnVector values, int row) {
        switch (field.kind) {
            case CHAR, VARCHAR, STRING -> {
                if (csv) {
                    appendEnclosed(out, values.bytes(), values.start(row), values.end(row));
                } else {
                    out.appendJson(values, row);
                }
            }
            case ARRAY -> {
                (csv ? scratch : out).appendJson(values, row);
                if (csv) {
                    appendEnclosed(out, scratch.bytes(), 0, scratch.length());
                    scratch.truncate(0);
                }
            }
            case HLL, BITMAP ->
                out.append('"')
                        .append(Base64.getEncoder().encodeToString(Values.fromHex(values.getString(row))))
                        .append('"');
            default -> {
                if (field.quoted) {
                    appendPlain(out.append('"'), field.kind, values, row).append('"');
                } else {
                    appendPlain(out, field.kind, values, row);
                }
            }
        }
    }

    private static TextBuffer appendPlain(TextBuffer out, Kind kind, ColumnVector values, int row) {
        return switch (kind) {
            case FLOAT -> out.append(Float.toString((float) values.getDouble(row)));
            case DOUBLE -> out.append(Double.toString(values.getDouble(row)));
            default -> out.append(values, row);
        };
    }

    private static void appendEnclosed(TextBuffer out, byte[] text, int start, int end) {
        out.append('"');
        int copied = start;
        for (int i = start; i < end; i++) {
            if (text[i] == '"' || text[i] == '\\') {
                out.append(text, copied, i).append('\\');
                copied = i;
            }
        }
        out.append(text, copied, end).append('"');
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
