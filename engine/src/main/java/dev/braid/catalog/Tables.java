package dev.braid.catalog;

import dev.braid.spi.Dialect;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** The columns, keys and estimates of a catalog's tables. Each table is loaded when it is first used. */
final class Tables {
    private static final TableName QUERY = new TableName("", "query");

    private final Source source;
    private final Link link;
    private final Dialect dialect;
    private final Names names;
    private final Expiring<TableName, Loaded> tables;
    private final Expiring<TableName, TableStatistics> estimates;

    /** A table, with the signature that it had just before its columns were read. */
    private record Loaded(Table table, Optional<String> signature) {}

    Tables(Source source, Link link, Names names) {
        int expiry = link.connector().configuration().properties().getMetadataExpirySeconds();
        this.source = source;
        this.link = link;
        this.dialect = link.dialect();
        this.names = names;
        this.tables = new Expiring<>(expiry);
        this.estimates = new Expiring<>(expiry);
    }

    Optional<Table> cached(TableName remote) {
        return tables.cached(remote).map(Loaded::table);
    }

    Optional<Table> find(TableName remote) {
        return cached(remote).or(() -> reload(remote).map(Loaded::table));
    }

    Table query(String sql) {
        List<TableColumn> columns = link.ask(connection -> {
            dialect.reads().beginReadOnly(connection);
            return columns(QUERY, dialect.metadata().describe(connection, sql));
        });
        if (columns.isEmpty()) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT,
                    "The source describes no result for this query. Run other statements with CALL EXECUTE_STMT");
        }
        return new Table(source, source.name() + "." + QUERY.table(), QUERY, columns, List.of(), sql);
    }

    boolean isCurrent(Table table) {
        if (table.query() != null) {
            return true;
        }
        Optional<String> before = tables.cached(table.remote())
                .filter(loaded -> alike(loaded.table(), table))
                .flatMap(Loaded::signature);
        return (before.isPresent() && before.equals(link.ask(connection -> signature(connection, table.remote()))))
                || reload(table.remote())
                        .filter(loaded -> alike(loaded.table(), table))
                        .isPresent();
    }

    TableStatistics estimates(Table table) {
        TableName remote = table.remote();
        if (table.query() != null) {
            return TableStatistics.UNKNOWN;
        }
        return estimates.cached(remote).orElseGet(() -> estimates.load(remote, () -> askEstimates(remote)));
    }

    void forget(Predicate<TableName> remoteNames) {
        tables.forget(remoteNames);
        estimates.forget(remoteNames);
    }

    TableName localName(TableName remote) {
        return new TableName(names.database(remote.database()), names.table(remote));
    }

    private TableStatistics askEstimates(TableName remote) {
        try {
            return link.ask(connection -> dialect.metadata().statistics(connection, remote));
        } catch (BraidException e) {
            if (e.code() != ErrorCode.SOURCE_ERROR) {
                throw e;
            }
            // An account may be allowed to read a table and not its statistics, which no answer depends on.
            LoggerFactory.getLogger(Tables.class).debug("There are no estimates for {}", remote, e);
            return TableStatistics.UNKNOWN;
        }
    }

    private Optional<Loaded> reload(TableName remote) {
        return tables.reload(remote, () -> link.ask(connection -> load(connection, remote)));
    }

    private Optional<Loaded> load(Connection connection, TableName remote) throws SQLException {
        Optional<String> signature = signature(connection, remote);
        List<TableColumn> columns = columns(remote, dialect.metadata().columns(connection, remote));
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        List<String> keyNames = dialect.metadata().primaryKey(connection, remote);
        List<TableColumn> key = keyNames.stream()
                .flatMap(name ->
                        columns.stream().filter(column -> column.source().name().equals(name)))
                .toList();
        String name = source.name() + "." + localName(remote);
        Table table = new Table(source, name, remote, columns, key.size() == keyNames.size() ? key : List.of(), null);
        return Optional.of(new Loaded(table, signature));
    }

    /** None if the table is missing, or the account may not select all of it. Its columns are then compared. */
    private Optional<String> signature(Connection connection, TableName remote) throws SQLException {
        try {
            return Optional.of(dialect.metadata().signature(connection, remote, dialect.syntax()));
        } catch (SQLException e) {
            if (connection.isClosed()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private List<TableColumn> columns(TableName table, List<SourceColumn> described) {
        return described.stream()
                .map(column -> new TableColumn(
                        names.column(table, column.name()),
                        column,
                        dialect.types().map(column)))
                .toList();
    }

    private static boolean alike(Table one, Table other) {
        return sources(one.columns()).equals(sources(other.columns()))
                && sources(one.primaryKey()).equals(sources(other.primaryKey()));
    }

    private static List<SourceColumn> sources(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::source).toList();
    }
}
