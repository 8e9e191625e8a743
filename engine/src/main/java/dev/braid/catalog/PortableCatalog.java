package dev.braid.catalog;

import dev.braid.plugin.DriverRecord;
import dev.braid.plugin.InstalledPlugin;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a process on another machine needs to open a catalog with the same code and the same names.
 *
 * @param properties as they were written, secrets included, except that the driver is the one among the jars
 * @param settings the engine's settings that bear on the catalog
 * @param jars this machine's files, by their places in the other's home
 */
public record PortableCatalog(Map<String, String> properties, Map<String, String> settings, Map<String, Path> jars) {
    static PortableCatalog of(Definition definition, Connector connector, Installation installation) {
        Map<String, String> properties = new LinkedHashMap<>(definition.properties());
        DriverRecord driver = connector.driverFile();
        if (driver != null) {
            properties.put("driver_url", driver.copyName());
        }
        Settings own = installation.settings();
        Map<String, String> settings = Map.of(
                "allow_unsafe_driver_properties", String.join(",", own.getAllowedDriverProperties()),
                "jdbc_connection_pool_cache_clear_time_sec", String.valueOf(own.getPoolIdleSeconds()),
                "lower_case_table_names", String.valueOf(own.getLowerCaseTableNames()));
        List<InstalledPlugin> plugins = new ArrayList<>(connector.choice().sharers());
        plugins.addAll(List.of(connector.choice().usual(), connector.choice().owner()));
        try {
            return new PortableCatalog(
                    properties, settings, installation.drivers().jars(plugins, driver));
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read its jars: " + e, e);
        }
    }

    @Override
    public String toString() {
        return "PortableCatalog" + jars.keySet();
    }
}
