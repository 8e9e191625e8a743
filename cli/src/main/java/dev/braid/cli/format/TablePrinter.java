package dev.braid.cli.format;

import dev.braid.Column;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * An aligned table. It measures a page of rows before it writes them, and if a later page needs wider columns, it draws
 * a new border and goes on. So memory is bounded, and no value is cut.
 */
final class TablePrinter implements Printer {
    private static final int PAGE_ROWS = 10_000;
    private static final long PAGE_BYTES = 4L << 20;
    /** A longer value sticks out, so that it does not pad every other row. */
    private static final int MAX_WIDTH = 256;

    private final Output output;
    private final TextBuffer out;
    private final List<Column> columns;
    private final Batch names;
    private final int[] widths;
    private final Display[] cells;
    private final List<Batch> page = new ArrayList<>();
    private int pageRows;
    private long pageBytes;
    private boolean started;

    TablePrinter(Output output, List<Column> columns) {
        this.output = output;
        this.out = output.text;
        this.columns = columns;
        this.names = DelimitedPrinter.names(columns);
        this.widths = new int[columns.size()];
        this.cells = columns.stream().map(column -> new Display()).toArray(Display[]::new);
    }

    @Override
    public void begin() {
        if (output.wantsHeader()) {
            widenFor(names);
        }
    }

    @Override
    public void rows(Batch batch) {
        page.add(batch);
        pageRows += batch.rowCount();
        pageBytes += batch.sizeInBytes();
        if (pageRows >= PAGE_ROWS || pageBytes >= PAGE_BYTES) {
            writePage();
        }
    }

    @Override
    public void end() {
        boolean anyRows = started || !page.isEmpty();
        if (anyRows || output.wantsHeader()) {
            writePage();
        }
        if (anyRows) {
            border();
        }
    }

    private void writePage() {
        boolean widened = false;
        for (Batch batch : page) {
            widened |= widenFor(batch);
        }
        if (!started && output.wantsHeader()) {
            border();
            write(names, false);
        }
        if (!started || widened) {
            border();
        }
        page.forEach(batch -> write(batch, true));
        page.clear();
        pageRows = 0;
        pageBytes = 0;
        started = true;
    }

    private boolean widenFor(Batch batch) {
        boolean widened = false;
        for (int i = 0; i < widths.length; i++) {
            for (int row = 0; row < batch.rowCount(); row++) {
                int width = Math.min(cells[i].of(batch.column(i), row).width(), MAX_WIDTH);
                widened |= width > widths[i];
                widths[i] = Math.max(widths[i], width);
            }
        }
        return widened;
    }

    private void write(Batch batch, boolean numbersRight) {
        for (int row = 0; row < batch.rowCount(); row++) {
            int height = 1;
            for (int i = 0; i < cells.length; i++) {
                height = Math.max(height, cells[i].of(batch.column(i), row).height());
            }
            for (int line = 0; line < height; line++) {
                for (int i = 0; i < cells.length; i++) {
                    int padding = Math.max(0, widths[i] - cells[i].width(line));
                    int before = numbersRight && columns.get(i).type().isNumber() ? padding : 0;
                    Display.repeat(' ', 1 + before, out.append('|'));
                    cells[i].write(line, out);
                    Display.repeat(' ', 1 + padding - before, out);
                }
                out.append('|').append('\n');
                output.endRow();
            }
        }
    }

    private void border() {
        for (int width : widths) {
            Display.repeat('-', width + 2, out.append('+'));
        }
        out.append("+\n");
    }
}
