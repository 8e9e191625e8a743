package dev.braid.catalog;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Metadata;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A program's own plugin for H2, which notes what it is asked and lets a test step in. */
final class WatchedPlugin implements Plugin, Metadata, Connections {
    final List<String> calls = new CopyOnWriteArrayList<>();
    volatile Hook hook = call -> {};

    interface Hook {
        void before(String call) throws Exception;
    }

    @Override
    public PluginInfo info() {
        return PluginInfo.of("watched", SPI_VERSION).serving("jdbc:h2:", "org.h2.Driver");
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection).with(this);
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return this;
    }

    @Override
    public void setUp(Connection connection) throws SQLException {
        note("setUp");
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        return Optional.of("Try the plugin's remedy").filter(remedy -> failure.getErrorCode() == 42);
    }

    @Override
    public List<String> tables(Connection connection, String database) throws SQLException {
        note("tables");
        return Metadata.super.tables(connection, database);
    }

    @Override
    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
        note("columns");
        return Metadata.super.columns(connection, table);
    }

    @Override
    public String signature(Connection connection, TableName table, Syntax syntax) throws SQLException {
        note("signature");
        return Metadata.super.signature(connection, table, syntax);
    }

    @Override
    public TableStatistics statistics(Connection connection, TableName table) throws SQLException {
        note("statistics");
        return new TableStatistics(7, Map.of());
    }

    private void note(String call) throws SQLException {
        calls.add(call);
        try {
            hook.before(call);
        } catch (SQLException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
