package dev.braid.testkit.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.catalog.TableColumn;
import dev.braid.spi.Comparison;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import dev.braid.testkit.engine.Answer.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes awkward values to a column of one type, and reads them back. */
final class StockTrial {
    private final SourceUnderTest source;
    private final ColumnType type;
    private final String table;
    private final TableColumn column;
    private final List<Object> written = new ArrayList<>();

    StockTrial(SourceUnderTest source, ColumnType type) {
        this.source = source;
        this.type = type;
        this.table = source.createTable(List.of(type));
        this.column = source.column(table, "c0");
    }

    Stock run() {
        List<Object> ordinary = allowed(AwkwardValues.ordinary(column.type()));
        // Text that the source does not compare has a grammar of its own, as JSON and UUIDs do.
        boolean freeForm = !column.type().isText()
                || type.literals().isEmpty()
                || column.mapping().comparison() != Comparison.NONE;
        if (freeForm && (tryWrite(ordinary) || type.literals().isEmpty())) {
            writeWhatFits(allowed(AwkwardValues.extreme(column.type())));
        }
        List<Object> kept = new ArrayList<>();
        List<String> changed = new ArrayList<>();
        List<List<Cell>> rows = source.engine()
                .withoutPushdown(() -> source.engine().answer("SELECT id, c0 FROM " + table + " ORDER BY id"))
                .orThrow()
                .rows();
        assertThat(rows).as("The rows of the writes to %s that succeeded", type).hasSameSizeAs(written);
        for (int row = 0; row < rows.size(); row++) {
            Object value = written.get(row);
            Cell read = rows.get(row).get(1);
            if (read.holds(value)) {
                kept.add(value);
            } else {
                changed.add(Values.shown(value) + " came back as " + Values.shown(read.text()));
            }
        }
        List<Object> everyday = ordinary.stream().filter(kept::contains).toList();
        return new Stock(type, column.type(), column.source().nullable(), everyday, kept, changed);
    }

    private List<Object> allowed(List<Object> values) {
        return values.stream()
                .filter(value -> AwkwardValues.fits(value, column.mapping()))
                .toList();
    }

    private void writeWhatFits(List<Object> values) {
        if (!tryWrite(values) && values.size() > 1) {
            writeWhatFits(values.subList(0, values.size() / 2));
            writeWhatFits(values.subList(values.size() / 2, values.size()));
        }
    }

    private boolean tryWrite(List<Object> values) {
        if (values.isEmpty()) {
            return true;
        }
        try {
            source.write(
                    table,
                    IntStream.range(0, values.size())
                            .mapToObj(row -> List.of(written.size() + row, values.get(row)))
                            .toList());
        } catch (BraidException refusal) {
            if (refusal.code() == ErrorCode.INTERNAL_ERROR) {
                throw refusal;
            }
            return false;
        }
        written.addAll(values);
        return true;
    }
}
