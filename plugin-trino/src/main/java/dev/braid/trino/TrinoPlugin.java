package dev.braid.trino;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Reads;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.util.regex.Pattern;

/** Trino and Presto. A catalog is the one of the server's that the URL names, and its databases are schemas. */
public final class TrinoPlugin implements Plugin {
    private static final String PRESTO = "jdbc:presto:";
    private static final Pattern NAMES_CATALOG = Pattern.compile("[^/]*//[^/?]+/[^/?]");

    @Override
    public PluginInfo info() {
        return PluginInfo.of("trino", SPI_VERSION)
                .serving("jdbc:trino:", "io.trino.jdbc.TrinoDriver")
                .serving(PRESTO, "com.facebook.presto.jdbc.PrestoDriver");
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        if (!NAMES_CATALOG.matcher(catalog.url()).lookingAt()) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "jdbc_url must name one of the server's catalogs, as in jdbc:trino://host:8080/hive");
        }
        return new TrinoConnections();
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) {
        TrinoSyntax syntax = new TrinoSyntax(catalog.url().startsWith(PRESTO));
        return new Dialect(
                new TrinoMetadata(syntax),
                TrinoTypes.of(syntax),
                syntax,
                TrinoPushdown.whitelist(syntax.presto()),
                new Reads() {},
                new TrinoWrites());
    }
}
