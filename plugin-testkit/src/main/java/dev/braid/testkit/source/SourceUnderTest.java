package dev.braid.testkit.source;

import dev.braid.TableWriter;
import dev.braid.catalog.CatalogScope;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Settings;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.TableName;
import dev.braid.spi.data.DataType;
import dev.braid.sql.Quotes;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An engine whose current database is the one under test, together with the dialect that serves it. */
public final class SourceUnderTest implements AutoCloseable {
    /** The name of the catalog under test. */
    public static final String CATALOG = "tested";

    private static final List<DataType> STANDARD_TYPES = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INT,
            DataType.BIGINT,
            DataType.LARGEINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.decimal(9, 2),
            DataType.decimal(18, 6),
            DataType.decimal(38, 10),
            DataType.DATE,
            DataType.datetime(0),
            DataType.datetime(6),
            DataType.varchar(20),
            DataType.STRING,
            DataType.array(DataType.INT));

    private final TestDatabase database;
    private final Map<String, String> properties;
    private final List<String> nativeSetup;
    private final TestEngine engine;
    // The API hides dialects, so the engine's stored catalog is opened a second time to read the plugin's claims.
    private final Catalogs catalogs;
    private final CatalogScope scope;
    private final Map<ColumnType, Stock> stocks = new HashMap<>();
    private int names;

    /**
     * Closing this closes the home, and leaves the database to the caller.
     *
     * @param supplied plugins from the class path, beside those in the home
     * @param properties of the catalog, beside the URL and the login
     * @param nativeSetup runs before each use of the source's own SQL, on the same connection
     */
    public SourceUnderTest(
            TestHome home,
            List<Plugin> supplied,
            TestDatabase database,
            Map<String, String> properties,
            List<String> nativeSetup) {
        this.database = database;
        this.properties = properties;
        this.nativeSetup = nativeSetup;
        this.engine = TestEngine.on(home, builder -> {
            supplied.forEach(builder::plugin);
            return builder;
        });
        engine.use(CATALOG, database, properties);
        this.catalogs = new Catalogs(Settings.load(home.path(), Map.of()), supplied);
        this.scope = catalogs.scope();
    }

    public TestEngine engine() {
        return engine;
    }

    public TestDatabase database() {
        return database;
    }

    public Dialect dialect() {
        return scope.get(CATALOG).dialect();
    }

    /** A name that nothing of this source has yet. */
    public String newName(String prefix) {
        return prefix + names++;
    }

    /** Makes another catalog of the same database, with more properties, and returns the catalog's name. */
    public String createCatalog(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(properties);
        all.putAll(more);
        String name = newName("other");
        engine.createCatalog(name, database, all);
        return name;
    }

    /** A table of this database, as a query names it through some catalog. */
    public String qualified(String catalog, String table) {
        return Quotes.name(List.of(catalog, database.schema(), table));
    }

    /** The column type that the plugin chooses for a Braid type, which it must have. */
    public ColumnType columnType(DataType type) {
        return ColumnType.of(Objects.requireNonNull(
                dialect().types().ddl(type), "Give TypeMappings.Builder.ddl a column type for " + type));
    }

    /** The everyday Braid types for which the plugin has a column type. */
    public List<DataType> standardTypes() {
        return STANDARD_TYPES.stream()
                .filter(type -> dialect().types().ddl(type) != null)
                .toList();
    }

    /** Creates a table of an INT called id, and columns c0, c1 and so on. Returns its name. */
    public String createTable(List<ColumnType> types) {
        Map<String, ColumnType> columns = new LinkedHashMap<>();
        columns.put("id", columnType(DataType.INT));
        types.forEach(type -> columns.put("c" + (columns.size() - 1), type));
        String name = newName("kit");
        createTable(name, columns);
        return name;
    }

    /** Creates a table in the source's own SQL, as the plugin spells it. */
    public void createTable(String name, Map<String, ColumnType> columns) {
        List<String> definitions = columns.entrySet().stream()
                .map(column -> dialect().syntax().quote(column.getKey()) + " " + column.getValue())
                .toList();
        runNatively(List.of(dialect().writes().createTable(nativeName(name), definitions)));
        scope.get(CATALOG).refresh();
        engine.run("REFRESH CATALOG " + CATALOG);
    }

    /** Inserts rows of the source's own literals, past Braid. */
    public void insertNatively(String table, List<String> columns, List<List<String>> rows) {
        String names = columns.stream().map(dialect().syntax()::quote).collect(Collectors.joining(", "));
        runNatively(rows.stream()
                .map(row ->
                        "INSERT INTO " + nativeName(table) + " (" + names + ") VALUES (" + String.join(", ", row) + ")")
                .toList());
    }

    /** Writes whole rows through Braid, all or none. */
    @SuppressWarnings("NullAway") // Javac 17 does not show it the nullness of array elements in a class file.
    public void write(String table, List<? extends List<? extends @Nullable Object>> rows) {
        try (TableWriter writer = engine.session().writer(table, List.of(), Map.of())) {
            rows.forEach(row -> writer.write(row.toArray()));
            writer.commit();
        }
    }

    /** A column as the plugin describes it. */
    public TableColumn column(String table, String column) {
        return scope.get(CATALOG).table(database.schema(), table).column(column);
    }

    /** The values that a type holds, found once by writing them. */
    public Stock stock(ColumnType type) {
        return stocks.computeIfAbsent(type, missing -> new StockTrial(this, missing).run());
    }

    private String nativeName(String table) {
        return dialect().syntax().table(new TableName(database.schema(), table));
    }

    private void runNatively(List<String> statements) {
        database.execute(
                Stream.concat(nativeSetup.stream(), statements.stream()).toArray(String[]::new));
    }

    @Override
    public void close() {
        try (engine;
                catalogs) {
            scope.close();
        }
    }
}
