package dev.braid.cli.format;

import dev.braid.Column;
import dev.braid.Result;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Where results go, as UTF-8. A write that fails is an {@link UncheckedIOException}. */
public final class Output {
    private static final int CHUNK_BYTES = 1 << 16;

    final TextBuffer text = new TextBuffer();
    private final OutputStream stream;
    private final boolean header;
    private boolean first = true;

    /** An output that writes the names of columns if {@code header} is set. */
    public Output(OutputStream stream, boolean header) {
        this.stream = stream;
        this.header = header;
    }

    /** Writes all of a result, and returns the number of its rows. One that fails at once writes nothing. */
    public long print(Result result, Format format) {
        Batch batch = result.nextBatch();
        Printer printer = printer(format, result.columns());
        long rows = 0;
        printer.begin();
        first = false;
        for (; batch != null; batch = result.nextBatch()) {
            printer.rows(batch);
            rows += batch.rowCount();
            flush();
        }
        printer.end();
        flush();
        return rows;
    }

    /** Writes a line that is no result. */
    public void println(String line) {
        text.append(line).append('\n');
        flush();
    }

    private Printer printer(Format format, List<Column> columns) {
        return switch (format) {
            case TABLE -> new TablePrinter(this, columns);
            case VERTICAL -> new VerticalPrinter(this, columns);
            case TSV -> new TsvPrinter(this, columns);
            case CSV, EXCEL -> new CsvPrinter(this, columns, format == Format.EXCEL);
            case JSON, JSONL -> new JsonPrinter(this, columns, format == Format.JSON);
            case MARKDOWN -> new MarkdownPrinter(this, columns);
        };
    }

    boolean wantsHeader() {
        return header;
    }

    /** Whether no result came before this one. Holds until a printer has begun. */
    boolean isFirst() {
        return first;
    }

    /** Printers call this between rows, which keeps the buffer small. */
    void endRow() {
        if (text.length() >= CHUNK_BYTES) {
            flush();
        }
    }

    private void flush() {
        try {
            if (text.length() > 0) {
                stream.write(text.bytes(), 0, text.length());
                stream.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            text.truncate(0);
        }
    }
}
