package dev.braid.cli.format;

import dev.braid.Column;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import java.util.List;

/** A format with one line for each row. It says what surrounds values and how text is escaped. */
abstract class DelimitedPrinter implements Printer {
    final Output output;
    final TextBuffer out;
    final List<Column> columns;
    private final TextBuffer array = new TextBuffer();

    DelimitedPrinter(Output output, List<Column> columns) {
        this.output = output;
        this.out = output.text;
        this.columns = columns;
    }

    /** The names of the columns, as a row of text. */
    static Batch names(List<Column> columns) {
        Batch names = new Batch(columns.stream().map(column -> DataType.STRING).toList(), 1);
        for (int i = 0; i < columns.size(); i++) {
            names.column(i).appendString(columns.get(i).name());
        }
        return names;
    }

    /** Writes what comes before the value of a column. */
    abstract void before(int column);

    abstract void endLine();

    /** Writes UTF-8 text, escaped. */
    abstract void text(byte[] bytes, int start, int end);

    /** Writes NULL, or a value whose text needs no escaping. */
    void plain(ColumnVector column, int row) {
        out.append(column, row);
    }

    @Override
    public void begin() {
        if (output.wantsHeader()) {
            rows(names(columns));
        }
    }

    @Override
    public final void rows(Batch batch) {
        for (int row = 0, count = batch.rowCount(); row < count; row++) {
            for (int i = 0; i < batch.columnCount(); i++) {
                before(i);
                value(batch.column(i), row);
            }
            endLine();
            output.endRow();
        }
    }

    private void value(ColumnVector column, int row) {
        if (column.holdsBytes() && !column.isNull(row)) {
            text(column.bytes(), column.start(row), column.end(row));
        } else if (column.type().kind() == Kind.ARRAY && !column.isNull(row)) {
            array.truncate(0);
            array.append(column, row);
            text(array.bytes(), 0, array.length());
        } else {
            plain(column, row);
        }
    }
}
