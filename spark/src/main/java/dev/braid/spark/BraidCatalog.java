package dev.braid.spark;

import dev.braid.catalog.Catalog;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.TableStatements;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A Braid catalog as a Spark catalog: set {@code spark.sql.catalog.<name>} to this class. Its option {@code home} names
 * a Braid home. Any other options are the catalog's properties; with none, it is the home's stored catalog of that name.
 */
@SuppressWarnings("deprecation") // Spark 4.0 has only the methods that take arrays, and later ones still call them.
public final class BraidCatalog implements StagingTableCatalog, SupportsNamespaces {
    private @Nullable DriverCatalog opened;

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {
        opened = DriverCatalog.of(CatalogOptions.of(name, options));
    }

    @Override
    public String name() {
        return catalog().name();
    }

    @Override
    public String[] defaultNamespace() {
        return catalog().defaultDatabase().stream().toArray(String[]::new);
    }

    @Override
    public String[][] listNamespaces() {
        catalog().refresh();
        return catalog().databases().stream()
                .map(database -> new String[] {database})
                .toArray(String[][]::new);
    }

    @Override
    public String[][] listNamespaces(String[] namespace) throws NoSuchNamespaceException {
        if (namespace.length == 0) {
            return listNamespaces();
        }
        database(namespace);
        return new String[0][];
    }

    @Override
    public boolean namespaceExists(String[] namespace) {
        try {
            if (namespace.length == 1) {
                catalog().requireDatabase(namespace[0]);
            }
            return namespace.length == 1;
        } catch (BraidException e) {
            if (e.code() != ErrorCode.DATABASE_NOT_FOUND) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public Map<String, String> loadNamespaceMetadata(String[] namespace) throws NoSuchNamespaceException {
        database(namespace);
        return Map.of();
    }

    @Override
    public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
        String database = database(namespace);
        catalog().refreshDatabase(database);
        return catalog().tables(database).stream()
                .map(table -> Identifier.of(namespace, table))
                .toArray(Identifier[]::new);
    }

    @Override
    public Table loadTable(Identifier name) throws NoSuchTableException {
        return find(name).orElseThrow(() -> new NoSuchTableException(name));
    }

    @Override
    public Table createTable(Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        return create(name, columns, partitions);
    }

    @Override
    public StagedTable stageCreate(
            Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        return new NewTable(create(name, columns, partitions), () -> dropTable(name));
    }

    // Left to itself, Spark would drop the old table before it has the new rows.
    @Override
    public StagedTable stageReplace(
            Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties) {
        throw unreplaceable();
    }

    @Override
    public StagedTable stageCreateOrReplace(
            Identifier name, Column[] columns, Transform[] partitions, Map<String, String> properties)
            throws NoSuchNamespaceException {
        try {
            return stageCreate(name, columns, partitions, properties);
        } catch (TableAlreadyExistsException e) {
            throw unreplaceable();
        }
    }

    @Override
    public boolean dropTable(Identifier name) {
        Optional<BraidTable> found = find(name);
        found.ifPresent(table -> driver().define(
                        table.reference().name(),
                        TableStatements.drop(catalog(), table.table().remote())));
        return found.isPresent();
    }

    @Override
    public Table alterTable(Identifier name, TableChange... changes) {
        throw unsupported("ALTER TABLE");
    }

    @Override
    public void renameTable(Identifier name, Identifier newName) {
        throw unsupported("ALTER TABLE");
    }

    @Override
    public void createNamespace(String[] namespace, Map<String, String> properties) {
        throw unsupported("CREATE DATABASE");
    }

    @Override
    public void alterNamespace(String[] namespace, NamespaceChange... changes) {
        throw unsupported("ALTER DATABASE");
    }

    @Override
    public boolean dropNamespace(String[] namespace, boolean cascade) {
        throw unsupported("DROP DATABASE");
    }

    private BraidTable create(Identifier name, Column[] columns, Transform[] partitions)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        TableName local = new TableName(database(name.namespace()), name.name());
        if (partitions.length > 0) {
            throw unsupported("CREATE TABLE with partitions");
        } else if (Stream.of(columns).anyMatch(column -> !column.nullable())) {
            throw unsupported("CREATE TABLE with NOT NULL");
        } else if (find(name).isPresent()) {
            throw new TableAlreadyExistsException(name);
        }
        List<Symbol> typed = Stream.of(columns)
                .map(column -> new Symbol(column.name(), SparkTypes.toBraid(column.name(), column.dataType())))
                .toList();
        driver().define(
                        local,
                        TableStatements.create(
                                catalog(), catalog().remoteName(local.database(), local.table()), typed));
        return find(name).orElseThrow();
    }

    private Optional<BraidTable> find(Identifier name) {
        if (!namespaceExists(name.namespace())) {
            return Optional.empty();
        }
        return TableReference.current(catalog(), new TableName(name.namespace()[0], name.name()))
                .map(table -> new BraidTable(driver(), TableReference.to(catalog(), table), table));
    }

    private String database(String[] namespace) throws NoSuchNamespaceException {
        if (!namespaceExists(namespace)) {
            throw new NoSuchNamespaceException(namespace);
        }
        return namespace[0];
    }

    private BraidException unreplaceable() {
        return refusal("A table cannot be replaced atomically. Use INSERT OVERWRITE, or drop the table first");
    }

    private BraidException unsupported(String statement) {
        return refusal(statement + " is not supported in Spark. Run it on the source itself");
    }

    private BraidException refusal(String message) {
        return catalog().failure(new BraidException(ErrorCode.NOT_SUPPORTED, message));
    }

    private DriverCatalog driver() {
        return Objects.requireNonNull(opened, "Spark has not initialised the catalog");
    }

    private Catalog catalog() {
        return driver().catalog();
    }

    /** The table of a CREATE TABLE AS. It exists already, and stays empty until its write commits. */
    private record NewTable(BraidTable table, Runnable drop) implements StagedTable, SupportsWrite {
        @Override
        public String name() {
            return table.name();
        }

        @Override
        public Column[] columns() {
            return table.columns();
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
        }

        @Override
        public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
            return table.newWriteBuilder(info);
        }

        @Override
        public void commitStagedChanges() {}

        @Override
        public void abortStagedChanges() {
            drop.run();
        }
    }
}
