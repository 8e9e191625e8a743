package dev.braid.benchmarks.tpch;

import dev.braid.Session;
import dev.braid.TableWriter;
import dev.braid.testkit.server.TestDatabase;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The eight tables, with money as DECIMAL(15,2) and no index but the primary key. */
public final class TpchData {
    public static final List<String> TABLES =
            TpchTable.getTables().stream().map(TpchTable::getTableName).toList();

    private static final Map<String, String> LONG_KEYS =
            Map.of("lineitem", "l_orderkey, l_linenumber", "partsupp", "ps_partkey, ps_suppkey");

    private TpchData() {}

    /** Whether a table is one of the two large ones, which the usual layout keeps apart from the other six. */
    public static boolean isLarge(String table) {
        return table.equals("lineitem") || table.equals("orders");
    }

    /** The column definitions of a table, in standard SQL. */
    public static String columns(String table) {
        return TpchTable.getTable(table).getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column) + " NOT NULL")
                .collect(Collectors.joining(", "));
    }

    public static String primaryKey(String table) {
        return LONG_KEYS.getOrDefault(
                table, TpchTable.getTable(table).getColumns().get(0).getColumnName());
    }

    /** Creates a table in PostgreSQL or MySQL, fills it through the Braid catalog for that database, and analyses it. */
    public static void load(String table, double scale, TestDatabase database, Session session, String catalog) {
        database.execute(
                "CREATE TABLE " + table + " (" + columns(table) + ", PRIMARY KEY (" + primaryKey(table) + "))");
        try (TableWriter writer =
                session.writer(catalog + "." + database.schema() + "." + table, List.of(), Map.of())) {
            generate(TpchTable.getTable(table), scale, writer::write);
            writer.commit();
        }
        database.execute((database.url().startsWith("jdbc:postgresql") ? "VACUUM ANALYZE " : "ANALYZE TABLE ") + table);
    }

    static <E extends TpchEntity> void generate(TpchTable<E> table, double scale, Consumer<Object[]> rows) {
        List<TpchColumn<E>> columns = table.getColumns();
        for (E row : table.createGenerator(scale, 1, 1)) {
            rows.accept(columns.stream().map(column -> value(column, row)).toArray());
        }
    }

    private static <E extends TpchEntity> Object value(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getIdentifier(row);
            case INTEGER -> column.getInteger(row);
            case DATE -> LocalDate.ofEpochDay(column.getDate(row));
            case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2);
            case VARCHAR -> column.getString(row);
        };
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
        };
    }
}
