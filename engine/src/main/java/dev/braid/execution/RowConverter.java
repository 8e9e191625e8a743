package dev.braid.execution;

import dev.braid.catalog.TableColumn;
import dev.braid.spi.ValueCheck;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.TextBuffer;
import java.time.ZoneId;
import java.util.List;

/**
 * Makes rows ready for a sink: of their columns' types, with instants in UTC, and with no value that the column would
 * change. One thread uses it for the batches of one write, in order, so that an error can name its row.
 */
public final class RowConverter {
    private static final int SHOWN_CHARACTERS = 60;

    private final List<TableColumn> columns;
    private final Instants instants;
    private long rowsBefore;

    /** A converter for rows whose instants are given in a zone. */
    public RowConverter(List<TableColumn> columns, ZoneId zone) {
        this.columns = columns;
        this.instants = new Instants(zone);
    }

    /** The rows, converted without loss. Vectors that need no change are shared. */
    public Batch convert(Batch rows) {
        if (rows.columnCount() != columns.size()) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT,
                    "The rows have " + rows.columnCount() + " values for " + columns.size() + " columns");
        }
        ColumnVector[] converted = new ColumnVector[columns.size()];
        for (int i = 0; i < converted.length; i++) {
            TableColumn column = columns.get(i);
            ColumnVector values = rows.column(i);
            values = Conversions.fitAsTheyAre(values, column.type())
                    ? values.viewAs(column.type())
                    : map(column, values, Conversions.between(values.type(), column.type()));
            if (column.mapping().isInstant() && !instants.isUtc()) {
                values = map(column, values, instants::appendUtc);
            }
            check(column, values);
            converted[i] = values;
        }
        rowsBefore += rows.rowCount();
        return new Batch(converted);
    }

    private ColumnVector map(TableColumn column, ColumnVector values, Conversions.Step step) {
        ColumnVector target = new ColumnVector(column.type(), values.size());
        int row = 0;
        try {
            for (; row < values.size(); row++) {
                if (values.isNull(row)) {
                    target.appendNull();
                } else {
                    step.append(values, row, target);
                }
            }
        } catch (BraidException e) {
            throw e.in(place(column, row));
        }
        return target;
    }

    private void check(TableColumn column, ColumnVector values) {
        ValueCheck check = column.mapping().check();
        // Some sources would store a default in place of the NULL.
        boolean refusesNull = !column.source().nullable();
        if (check.equals(ValueCheck.NONE) && !(refusesNull && values.hasNulls())) {
            return;
        }
        int row = 0;
        try {
            for (; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    String refusal = check.refusal(values, row);
                    if (refusal != null) {
                        throw new BraidException(
                                ErrorCode.VALUE_OUT_OF_RANGE, shown(values, row) + " does not fit: " + refusal);
                    }
                } else if (refusesNull) {
                    throw new BraidException(
                            ErrorCode.CONSTRAINT_VIOLATED,
                            "the column is NOT NULL. To get its default, leave it out of the column list");
                }
            }
        } catch (BraidException e) {
            throw e.in(place(column, row));
        }
    }

    private String place(TableColumn column, int row) {
        return "Column " + column.name() + ", row " + (rowsBefore + row + 1);
    }

    private static String shown(ColumnVector values, int row) {
        String text = new TextBuffer().append(values, row).toString();
        String cut = text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
        return values.holdsBytes() ? "'" + cut + "'" : cut;
    }
}
