package dev.braid.spi;

import dev.braid.spi.data.DataType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** What a plugin knows of its catalog. The URL and the properties may hold secrets: never log or show them. */
public interface CatalogContext {
    String name();

    /** The {@code jdbc_url}. */
    String url();

    /** All the catalog's properties, under lower-case names and with environment references resolved. */
    Map<String, String> properties();

    /** The driver properties that the URL sets, under lower-case names. */
    Map<String, String> urlProperties();

    /** The type for numbers that have no fixed scale. See {@link TypeMapping#unboundedDecimal}. */
    DataType unboundedDecimalType();

    /** Where a plugin may keep temporary files. It may not exist yet. */
    default Path spillDirectory() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Opens a connection outside the pool, with the catalog's driver, account and set-up. The caller closes it. */
    Connection connect(String url) throws SQLException;
}
