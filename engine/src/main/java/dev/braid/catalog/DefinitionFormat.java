package dev.braid.catalog;

import dev.braid.plugin.DriverRecord;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Definition} as the JSON of a catalog's file. */
final class DefinitionFormat {
    private static final int VERSION = 1;

    private DefinitionFormat() {}

    static String write(Definition definition) {
        DriverRecord driver = definition.driver();
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("version", VERSION);
        document.put("comment", definition.comment());
        document.put("properties", definition.properties());
        document.put("plugin", definition.plugin());
        document.put("driver", driver == null ? null : Map.of("origin", driver.origin(), "sha256", driver.sha256()));
        document.put(
                "statistics",
                definition.statistics().entrySet().stream()
                        .map(DefinitionFormat::write)
                        .toList());
        return Json.format(document);
    }

    static Definition read(String text) {
        Json document = Json.parse(text);
        Binding.require(document.get("version").number() == VERSION, "another version of Braid wrote it");
        Json driver = document.get("driver");
        Map<TableName, TableStatistics> statistics = new HashMap<>();
        for (Json table : document.get("statistics").items()) {
            statistics.put(
                    new TableName(
                            table.get("database").text(), table.get("table").text()),
                    new TableStatistics(
                            table.get("rows").number(), table.get("columns").fields(DefinitionFormat::column)));
        }
        return new Definition(
                Objects.requireNonNullElse(document.get("comment").textOrNull(), ""),
                document.get("properties").fields(Json::text),
                document.get("plugin").textOrNull(),
                driver.value() == null
                        ? null
                        : new DriverRecord(
                                driver.get("origin").text(),
                                driver.get("sha256").text()),
                statistics,
                null);
    }

    private static Map<String, Object> write(Map.Entry<TableName, TableStatistics> table) {
        Map<String, Object> columns = new LinkedHashMap<>();
        table.getValue().columns().forEach((name, column) -> {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("distinct", finite(column.distinct(), -1));
            fields.put("nullFraction", finite(column.nullFraction(), 0));
            fields.put("min", column.min());
            fields.put("max", column.max());
            columns.put(name, fields);
        });
        TableName name = table.getKey();
        double rows = finite(table.getValue().rows(), -1);
        return Map.of("database", name.database(), "table", name.table(), "rows", rows, "columns", columns);
    }

    private static double finite(double value, double otherwise) {
        return Double.isFinite(value) ? value : otherwise;
    }

    private static ColumnStatistics column(Json column) {
        return new ColumnStatistics(
                column.get("distinct").number(),
                column.get("nullFraction").number(),
                column.get("min").textOrNull(),
                column.get("max").textOrNull());
    }
}
