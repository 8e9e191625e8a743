package dev.braid.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.Column;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.Escapes;
import java.util.List;
import java.util.Map;

/**
 * RFC 4180, in which NULL is an empty field and empty text is {@code ""}. For spreadsheets, all text is quoted, since
 * some split at semicolons, and text that could run as a formula gets an apostrophe before it.
 */
final class CsvPrinter extends DelimitedPrinter {
    /** The marks that start a formula, and their full-width forms. */
    private static final String FORMULA_MARKS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private static final Escapes DOUBLED_QUOTES = Escapes.of(Map.of('"', "\"\""));

    private final boolean forSpreadsheets;

    CsvPrinter(Output output, List<Column> columns, boolean forSpreadsheets) {
        super(output, columns);
        this.forSpreadsheets = forSpreadsheets;
    }

    @Override
    public void begin() {
        if (forSpreadsheets && output.isFirst()) {
            out.append("\uFEFF");
        }
        super.begin();
    }

    @Override
    void before(int column) {
        if (column > 0) {
            out.append(',');
        }
    }

    @Override
    void endLine() {
        out.append('\r').append('\n');
    }

    @Override
    void plain(ColumnVector column, int row) {
        if (column.isNull(row)) {
            return;
        }
        int start = out.length();
        out.append(column, row);
        if (forSpreadsheets && out.bytes()[start] == '-' && Character.isLetter(out.bytes()[start + 1])) {
            out.truncate(start); // A negative infinity would read as a formula.
            out.append('\'').append(column, row);
        }
    }

    @Override
    void text(byte[] bytes, int start, int end) {
        if (!forSpreadsheets && start < end && isBare(bytes, start, end)) {
            out.append(bytes, start, end);
            return;
        }
        out.append('"');
        if (forSpreadsheets && couldRun(bytes, start, end)) {
            out.append('\'');
        }
        out.append(bytes, start, end, DOUBLED_QUOTES).append('"');
    }

    private static boolean isBare(byte[] bytes, int start, int end) {
        for (int i = start; i < end; i++) {
            byte next = bytes[i];
            if (next <= ',' && (next == ',' || next == '"' || next == '\r' || next == '\n')) {
                return false;
            }
        }
        return true;
    }

    private static boolean couldRun(byte[] bytes, int start, int end) {
        int first = start;
        while (first < end && bytes[first] >= 0 && bytes[first] <= ' ') {
            first++;
        }
        if (first == end) {
            return false;
        }
        char mark = bytes[first] >= 0
                ? (char) bytes[first]
                : new String(bytes, first, Math.min(3, end - first), UTF_8).charAt(0);
        return bytes[start] == '\t' || bytes[start] == '\r' || FORMULA_MARKS.indexOf(mark) >= 0;
    }
}
