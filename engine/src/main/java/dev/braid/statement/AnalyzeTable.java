package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.TextBuffer;
import dev.braid.sql.Cursor;
import dev.braid.sql.Lexer;
import dev.braid.sql.Quotes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code ANALYZE TABLE t [(columns)]}, which counts exactly and stores the figures for the planner. */
record AnalyzeTable(Name name, ColumnList columns) implements Statement.Command {
    /** Sources limit the items of one SELECT. */
    private static final int COLUMNS_PER_QUERY = 50;

    private static final int LONGEST_BOUND = 200;

    static AnalyzeTable parse(Cursor in) {
        in.expect("TABLE");
        AnalyzeTable statement = new AnalyzeTable(Name.ofTable(in), ColumnList.parse(in));
        in.accept("WITH", "SYNC");
        return statement;
    }

    @Override
    public long execute(Task task) {
        Database database = task.resolver().databaseOf(name);
        Table table = task.resolver().table(database, name.last(), Privilege.SELECT);
        List<TableColumn> wanted = columns.of(table).stream()
                .filter(column -> isOrdered(column.type()) || column.type().kind() == Kind.BOOLEAN)
                .toList();
        Map<String, ColumnStatistics> known = new HashMap<>();
        database.catalog().storedStatistics(table).ifPresent(stored -> known.putAll(stored.columns()));
        long rows;
        int done = 0;
        do {
            List<TableColumn> some = wanted.subList(done, Math.min(done + COLUMNS_PER_QUERY, wanted.size()));
            rows = measure(task, some, known);
            done += some.size();
        } while (done < wanted.size());
        task.catalogs().storeStatistics(table, new TableStatistics(rows, known));
        return 0;
    }

    /** Finds the figures of some columns, and returns the number of rows. */
    private long measure(Task task, List<TableColumn> some, Map<String, ColumnStatistics> known) {
        String sql = some.stream()
                .map(AnalyzeTable::aggregates)
                .collect(Collectors.joining("", "SELECT count(*)", " FROM " + Quotes.name(name.parts())));
        Batch row = task.onlyRow(task.plan(planner -> planner.query(Lexer.tokens(sql), task.planContext()))
                .plan());
        long rows = row.column(0).getLong(0);
        for (int i = 0; i < some.size(); i++) {
            int first = 1 + 4 * i;
            double nulls = (double) (rows - row.column(first + 1).getLong(0)) / Math.max(1, rows);
            double distinct = (double) row.column(first).getLong(0);
            known.put(
                    some.get(i).source().name(),
                    new ColumnStatistics(distinct, nulls, bound(row.column(first + 2)), bound(row.column(first + 3))));
        }
        return rows;
    }

    private static String aggregates(TableColumn column) {
        String bounds = isOrdered(column.type()) ? "min(%1$s), max(%1$s)" : "NULL, NULL";
        return String.format(Locale.ROOT, ", count(DISTINCT %1$s), count(%1$s), " + bounds, Quotes.name(column.name()));
    }

    private static boolean isOrdered(DataType type) {
        return type.isNumber() || type.isTemporal() || type.isText();
    }

    private static @Nullable String bound(ColumnVector value) {
        String text = value.isNull(0) ? null : new TextBuffer().append(value, 0).toString();
        return text == null || text.length() > LONGEST_BOUND ? null : text;
    }
}
