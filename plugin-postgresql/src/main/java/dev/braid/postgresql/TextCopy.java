package dev.braid.postgresql;

import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.TextBuffer;
import java.nio.ByteBuffer;
import java.util.List;

/** COPY's text format, which every type can read. */
final class TextCopy implements CopyFormat {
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
        byte[] bytes = TextForm.append(value, values, row, isBinary).bytes();
        int copied = 0;
        for (int i = 0; i < value.length(); i++) {
            byte next = bytes[i];
            if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
                rows.append(bytes, copied, i).append('\\').append("\\tnr".charAt("\\\t\n\r".indexOf(next)));
                copied = i + 1;
            }
        }
        rows.append(bytes, copied, value.length());
    }
}
