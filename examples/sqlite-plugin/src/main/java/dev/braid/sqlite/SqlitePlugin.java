package dev.braid.sqlite;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Family;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.Reads;
import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;

/** SQLite, for URLs such as {@code jdbc:sqlite:/data/shop.db}. A file has one database, {@code main}. */
public final class SqlitePlugin implements Plugin {
    @Override
    public PluginInfo info() {
        return PluginInfo.of("sqlite", SPI_VERSION).serving("jdbc:sqlite:", "org.sqlite.JDBC");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new SqliteConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection)
                .with(new SqliteMetadata())
                .with(SqliteTypes.mappings(catalog))
                .with(new SqliteSyntax())
                .with(pushdown(connection))
                .with(new Reads() {
                    // The driver cannot make an open connection read-only, so SqliteMetadata lets only queries through.
                    @Override
                    public void beginReadOnly(Connection reader) throws SQLException {
                        reader.setAutoCommit(false);
                    }
                });
    }

    /** No arithmetic is here, since SQLite turns an integer that overflows into a floating-point number. */
    private static Pushdown pushdown(Connection connection) throws SQLException {
        // Text sorts by its bytes, which is the order of code points only in UTF-8.
        boolean utf8 = Rows.query(connection, "PRAGMA encoding", row -> row.getString(1))
                .contains("UTF-8");
        return Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.EXISTS)
                .compare(Family.TEXT, "{0} COLLATE BINARY", utf8 ? "{0} COLLATE BINARY" : null)
                .function("cast", Family.INTEGER)
                .returning(Family.INTEGER)
                .as(call -> call.isWidening() ? call.fill("{0}") : null)
                .build();
    }
}
