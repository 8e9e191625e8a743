package dev.braid.statement;

import dev.braid.catalog.Catalog;
import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.plan.SystemRows;
import dev.braid.remote.Relation;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The system tables of one catalog, as far as the user may know of what they list. */
record InformationSchema(Resolver resolver, Catalog catalog) {
    static final String NAME = "information_schema";
    static final List<String> TABLES = List.of("columns", "schemata", "tables");

    /** A system table without its rows. */
    static Listing layout(String table) {
        return switch (table.toLowerCase(Locale.ROOT)) {
            case "schemata" -> new Listing("CATALOG_NAME", "SCHEMA_NAME");
            case "tables" -> new Listing("TABLE_CATALOG", "TABLE_SCHEMA", "TABLE_NAME", "TABLE_TYPE");
            case "columns" ->
                new Listing("TABLE_CATALOG", "TABLE_SCHEMA", "TABLE_NAME", "COLUMN_NAME")
                        .and(DataType.INT, "ORDINAL_POSITION")
                        .and(DataType.STRING, "IS_NULLABLE", "DATA_TYPE")
                        .and(
                                DataType.INT,
                                "CHARACTER_MAXIMUM_LENGTH",
                                "NUMERIC_PRECISION",
                                "NUMERIC_SCALE",
                                "DATETIME_PRECISION")
                        .and(DataType.STRING, "COLUMN_TYPE", "COLUMN_KEY", "SOURCE_TYPE");
            default ->
                throw new BraidException(
                        ErrorCode.TABLE_NOT_FOUND,
                        NAME + " has no table '" + table + "', only " + String.join(", ", TABLES));
        };
    }

    Relation table(String table) {
        return new Relation.Rows(
                layout(table).columns(),
                new SystemRows(wanted -> gather(table, wanted).batches()));
    }

    private Listing gather(String table, Map<String, Set<Object>> wanted) {
        Listing rows = layout(table);
        for (Database database : resolver.databases(catalog)) {
            if (table.equalsIgnoreCase("schemata")) {
                rows.add(catalog.name(), database.name());
            } else if (isWanted(wanted, "TABLE_SCHEMA", database.name())) {
                unlessAmbiguous(() -> resolver.tables(database)).stream()
                        .filter(name -> isWanted(wanted, "TABLE_NAME", name))
                        .forEach(name -> addTable(rows, table, database, name));
            }
        }
        return rows;
    }

    private void addTable(Listing rows, String table, Database database, String name) {
        if (table.equalsIgnoreCase("tables")) {
            rows.add(catalog.name(), database.name(), name, "BASE TABLE");
        } else {
            unlessAmbiguous(() -> resolver.find(database, name).stream().toList())
                    .forEach(found -> addColumns(rows, database, name, found));
        }
    }

    private static boolean isWanted(Map<String, Set<Object>> wanted, String column, String value) {
        return wanted.getOrDefault(column, Set.of(value)).contains(value);
    }

    private void addColumns(Listing rows, Database database, String name, Table table) {
        int position = 1;
        for (TableColumn column : table.columns()) {
            DataType type = column.type();
            rows.add(
                    catalog.name(),
                    database.name(),
                    name,
                    column.name(),
                    position++,
                    Listing.yesOrNo(column.nullable()),
                    type.kind().name().toLowerCase(Locale.ROOT),
                    type.kind() == Kind.CHAR || type.kind() == Kind.VARCHAR ? type.precision() : null,
                    type.isExactNumber() ? type.precision() : null,
                    type.isExactNumber() ? type.scale() : null,
                    type.kind() == Kind.DATETIME ? type.precision() : null,
                    type.toString().toLowerCase(Locale.ROOT),
                    ShowColumns.key(table, column),
                    column.source().declaredType());
        }
    }

    /** Names that collide stand for nothing that can be listed, and must not fail the names that do not. */
    private static <T> List<T> unlessAmbiguous(Supplier<List<T>> contents) {
        try {
            return contents.get();
        } catch (BraidException e) {
            if (e.code() == ErrorCode.AMBIGUOUS_NAME) {
                return List.of();
            }
            throw e;
        }
    }
}
