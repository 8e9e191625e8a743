package dev.braid.testkit.engine;

import dev.braid.Braid;
import dev.braid.BraidBuilder;
import dev.braid.Session;
import dev.braid.sql.Quotes;
import dev.braid.testkit.server.TestDatabase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An engine with one session, on a home that it deletes when it is closed.
 *
 * <pre>{@code
 * try (TestDatabase database = ServerKind.POSTGRESQL.createDatabase();
 *         TestEngine engine = TestEngine.on(TestHome.ofPluginUnderTest())) {
 *     database.execute("CREATE TABLE t (id int, name text)", "INSERT INTO t VALUES (1, 'a'), (2, NULL)");
 *     engine.use("pg", database);
 *     engine.assertQuery("SELECT * FROM t WHERE id > 1").returns("2, NULL").sends("WHERE");
 * }
 * }</pre>
 */
public final class TestEngine implements AutoCloseable {
    private final TestHome home;
    private final Braid braid;
    private final Session session;

    private TestEngine(TestHome home, Braid braid) {
        this.home = home;
        this.braid = braid;
        this.session = braid.openSession();
    }

    public static TestEngine on(TestHome home) {
        return on(home, UnaryOperator.identity());
    }

    /** An engine with settings or class-path plugins of its own. */
    public static TestEngine on(TestHome home, UnaryOperator<BraidBuilder> configure) {
        return new TestEngine(
                home, configure.apply(Braid.builder().home(home.path())).build());
    }

    /** The statement that makes a catalog of a database. The given properties are added, or replace the usual ones. */
    public static String createCatalogSql(String name, TestDatabase database, Map<String, String> properties) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("jdbc_url", database.url());
        all.put("user", database.user());
        all.put("password", database.password());
        all.values().removeIf(String::isEmpty);
        all.putAll(properties);
        return all.entrySet().stream()
                .map(property -> Quotes.text(property.getKey()) + " = " + Quotes.text(property.getValue()))
                .collect(Collectors.joining(", ", "CREATE CATALOG " + Quotes.name(name) + " PROPERTIES (", ")"));
    }

    public TestHome home() {
        return home;
    }

    public Braid braid() {
        return braid;
    }

    public Session session() {
        return session;
    }

    public TestEngine createCatalog(String name, TestDatabase database) {
        return createCatalog(name, database, Map.of());
    }

    public TestEngine createCatalog(String name, TestDatabase database, Map<String, String> properties) {
        return run(createCatalogSql(name, database, properties));
    }

    /** Creates a catalog, and makes the test's database the current one. */
    public TestEngine use(String catalog, TestDatabase database) {
        return use(catalog, database, Map.of());
    }

    public TestEngine use(String catalog, TestDatabase database, Map<String, String> properties) {
        createCatalog(catalog, database, properties).session.use(catalog, database.schema());
        return this;
    }

    /** Runs statements that give no rows. */
    public TestEngine run(String... statements) {
        for (String sql : statements) {
            session.update(sql);
        }
        return this;
    }

    /** Runs any statement to its end. A failure is part of the answer. */
    @SuppressWarnings("NullAway") // Javac 17 does not show it the nullness of array elements in a class file.
    public Answer answer(String sql, @Nullable Object... parameters) {
        return Answer.of(() -> session.execute(sql, parameters));
    }

    /** A query's rows, each as its values joined by {@code ", "}, with NULL as {@code NULL}. */
    public List<String> rows(String sql, @Nullable Object... parameters) {
        return answer(sql, parameters).orThrow().lines();
    }

    /** The SQL that a query would send to its sources: the {@code QUERY:} lines of EXPLAIN. */
    public List<String> sourceQueries(String sql, @Nullable Object... parameters) {
        String mark = "QUERY:";
        return rows("EXPLAIN " + sql, parameters).stream()
                .flatMap(String::lines)
                .filter(line -> line.contains(mark))
                .map(line -> line.substring(line.indexOf(mark) + mark.length()).strip())
                .toList();
    }

    /** Does something while the session sends its sources only column lists. */
    public <T> T withoutPushdown(Supplier<T> work) {
        run("SET enable_pushdown = false");
        try {
            return work.get();
        } finally {
            run("SET enable_pushdown = true");
        }
    }

    /** Runs any statement once, for assertions about how it went. */
    public QueryAssert assertQuery(String sql, @Nullable Object... parameters) {
        return new QueryAssert(this, sql, parameters);
    }

    @Override
    public void close() {
        try (home;
                braid) {
            session.close();
        }
    }
}
