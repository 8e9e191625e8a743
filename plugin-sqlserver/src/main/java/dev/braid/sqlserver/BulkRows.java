package dev.braid.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.TextBuffer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Batches, as the driver's bulk copy reads rows. Its columns count from 1. */
@SuppressWarnings("serial") // The driver's interface is Serializable, though it never serialises one.
final class BulkRows implements ISQLServerBulkData {
    private final List<SourceColumn> columns;
    private final List<Batch> batches;
    private int batch;
    private int row = -1;

    BulkRows(List<SourceColumn> columns, List<Batch> batches) {
        this.columns = columns;
        this.batches = batches;
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
        return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public String getColumnName(int column) {
        return columns.get(column - 1).name();
    }

    @Override
    public int getColumnType(int column) {
        return columns.get(column - 1).jdbcType();
    }

    @Override
    public int getPrecision(int column) {
        return columns.get(column - 1).size();
    }

    @Override
    public int getScale(int column) {
        return columns.get(column - 1).scaleOr(0);
    }

    @Override
    public boolean next() {
        row++;
        while (batch < batches.size() && row == batches.get(batch).rowCount()) {
            batch++;
            row = 0;
        }
        return batch < batches.size();
    }

    @Override
    @SuppressWarnings("NullAway") // The driver has no annotations, and takes null for NULL.
    public @Nullable Object[] getRowData() {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            ColumnVector column = batches.get(batch).column(i);
            // The driver sends dates as text, for the server to read.
            values[i] = column.type().isTemporal() && !column.isNull(row)
                    ? new TextBuffer().append(column, row).toString()
                    : column.get(row);
        }
        return values;
    }
}
