package dev.braid.postgresql;

import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.Escapes;
import dev.braid.spi.data.TextBuffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** COPY's text format, which every type can read. */
final class TextCopy implements CopyFormat {
    private static final Escapes ESCAPES = Escapes.of(Map.of('\\', "\\\\", '\t', "\\t", '\n', "\\n", '\r', "\\r"));

    private final List<Boolean> binary;
    private final TextBuffer rows = new TextBuffer();
    private final TextBuffer value = new TextBuffer();

    TextCopy(List<WriteRequest.Target> columns) {
        this.binary = columns.stream()
                .map(column -> column.source().typeName().startsWith(Wire.BYTEA.sql()))
                .toList();
    }

    @Override
    public String name() {
        return "text";
    }

    @Override
    public ByteBuffer header() {
        return ByteBuffer.allocate(0);
    }

    @Override
    public ByteBuffer rows(Batch batch) {
        rows.truncate(0);
        for (int row = 0; row < batch.rowCount(); row++) {
            for (int i = 0; i < batch.columnCount(); i++) {
                field(batch.column(i), row, binary.get(i));
                rows.append(i + 1 < batch.columnCount() ? '\t' : '\n');
            }
        }
        return ByteBuffer.wrap(rows.bytes(), 0, rows.length());
    }

    private void field(ColumnVector values, int row, boolean isBinary) {
        if (values.isNull(row)) {
            rows.append('\\').append('N');
            return;
        }
        value.truncate(0);
        TextForm.append(value, values, row, isBinary);
        rows.append(value.bytes(), 0, value.length(), ESCAPES);
    }
}
