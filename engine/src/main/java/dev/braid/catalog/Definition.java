package dev.braid.catalog;

import dev.braid.plugin.DriverRecord;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored of a catalog.
 *
 * @param properties as they were written, under lower-case names
 * @param plugin the plugin that took the URL when the catalog was created, unless that was the standard one
 * @param statistics what ANALYZE found
 * @param damage why the stored file cannot be read, if so
 */
record Definition(
        String comment,
        Map<String, String> properties,
        @Nullable String plugin,
        @Nullable DriverRecord driver,
        Map<TableName, TableStatistics> statistics,
        @Nullable String damage) {

    static Definition of(String comment, Map<String, String> properties) {
        return new Definition(comment, properties, null, null, Map.of(), null);
    }

    static Definition damaged(String damage) {
        return new Definition("", Map.of(), null, null, Map.of(), damage);
    }

    Definition withComment(String text) {
        return new Definition(text, properties, plugin, driver, statistics, damage);
    }

    Definition withProperties(Map<String, String> values) {
        return new Definition(comment, values, plugin, driver, statistics, damage);
    }

    Definition withCode(@Nullable String pluginName, @Nullable DriverRecord file) {
        return new Definition(comment, properties, pluginName, file, statistics, damage);
    }

    Definition withStatistics(Map<TableName, TableStatistics> tables) {
        return new Definition(comment, properties, plugin, driver, tables, damage);
    }

    Definition withStatistics(TableName table, @Nullable TableStatistics found) {
        Map<TableName, TableStatistics> tables = new HashMap<>(statistics);
        tables.compute(table, (name, earlier) -> found);
        return withStatistics(tables);
    }

    /** Whether a catalog that is open under this definition can stay open under the other. */
    boolean connectsLike(Definition other) {
        return properties.equals(other.properties)
                && Objects.equals(plugin, other.plugin)
                && Objects.equals(driver, other.driver)
                && Objects.equals(damage, other.damage);
    }

    @Override
    public String toString() {
        return "Definition" + properties.keySet();
    }
}
