package dev.braid.spi;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/**
 * Teaches Braid one kind of database. The engine finds it with {@link java.util.ServiceLoader}, so it needs a public
 * constructor without arguments, and it must load and answer {@link #info()} without its driver. All other methods run
 * in a class loader that has the driver. Many threads call a plugin and all its parts at once.
 */
public interface Plugin {
    /** The version of this contract. Javac copies it into each plugin, which lets the engine refuse a mismatch. */
    int SPI_VERSION = 1;

    /** The plugin's name, the URLs that it serves and their drivers. */
    PluginInfo info();

    /** Describes a catalog's source. The engine owns the connection, which is there for asking the server's version. */
    Dialect open(CatalogContext catalog, Connection connection) throws SQLException;

    /** How to connect. Called before any connection is made; it may refuse the catalog's properties. */
    default Connections connections(CatalogContext catalog) {
        return Connections.STANDARD;
    }

    /**
     * Whether the server is this plugin's. Asked only for the URLs that it {@linkplain PluginInfo#sharing shares}, and
     * before its own driver is loaded, so it can use nothing but JDBC.
     */
    default boolean recognises(Connection connection) throws SQLException {
        return true;
    }

    /**
     * Reads the {@code job.writer} block of a job file, if it is meant for this plugin. Asked without a driver.
     *
     * @param writer the block's members; an array or an object is given as its JSON text
     */
    default Optional<WriteJob> job(Map<String, String> writer) {
        return Optional.empty();
    }
}
