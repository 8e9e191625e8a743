package dev.braid.doris;

import dev.braid.doris.load.LoadOptions;
import dev.braid.mysql.MySqlReads;
import dev.braid.mysql.MySqlSessions;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Rows;
import dev.braid.spi.WriteJob;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Apache Doris 2.1 and later, behind a {@code jdbc:mysql} URL. */
public final class DorisPlugin implements Plugin {
    static final String NAME = "doris";

    @Override
    public PluginInfo info() {
        return PluginInfo.of(NAME, SPI_VERSION)
                .sharing("jdbc:mysql:", "com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver")
                .accepting(LoadOptions.NAMES);
    }

    @Override
    public boolean recognises(Connection connection) throws SQLException {
        return Rows.query(connection, "SHOW VARIABLES LIKE 'version_comment'", row -> row.getString(2)).stream()
                .anyMatch(comment -> comment.toLowerCase(Locale.ROOT).contains(NAME));
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new DorisConnections(catalog);
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) {
        return new Dialect(
                new DorisMetadata(),
                DorisTypes.TABLE,
                new DorisSyntax(),
                DorisPushdown.WHITELIST,
                new MySqlReads(new MySqlSessions(catalog, connections(catalog).url(catalog.url())), false),
                new DorisWrites(catalog));
    }

    @Override
    public Optional<WriteJob> job(Map<String, String> writer) {
        return DorisJob.of(writer);
    }
}
