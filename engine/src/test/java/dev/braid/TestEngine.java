package dev.braid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Rows;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * For each test, a new engine whose catalog {@code h2} is a new H2 database under the standard dialect. The database
 * has the empty schemas {@code shop} and {@code hr}, and the session uses {@code h2.shop}.
 */
public final class TestEngine implements BeforeEachCallback, AfterEachCallback {
    private final List<AutoCloseable> opened = new ArrayList<>();
    private String url;
    private Connection source;
    private Braid braid;
    private Session session;

    /** The standard dialect, with H2's driver from the test's own class path. It lets a test change the dialect. */
    public record H2Plugin(UnaryOperator<Dialect> change) implements Plugin {
        @Override
        public PluginInfo info() {
            return PluginInfo.of("h2", SPI_VERSION)
                    .serving("jdbc:h2:", "org.h2.Driver")
                    .accepting(List.of("load_label"));
        }

        @Override
        public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
            return change.apply(Dialect.standard(catalog, connection));
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) throws SQLException {
        url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
        source = DriverManager.getConnection(url, "owner", "marker-secret");
        opened.add(source);
        atSource("CREATE SCHEMA shop", "CREATE SCHEMA hr");
        restart(Braid.builder());
        session.use("h2", "shop");
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        Collections.reverse(opened);
        for (AutoCloseable resource : opened) {
            resource.close();
        }
        opened.clear();
    }

    /** Goes on with another engine over the same database, in a session that has chosen no catalog. */
    public void restart(BraidBuilder builder) {
        restart(builder, UnaryOperator.identity());
    }

    public void restart(BraidBuilder builder, UnaryOperator<Dialect> dialect) {
        braid = builder.plugin(new H2Plugin(dialect)).build();
        opened.add(braid);
        session = braid.openSession();
        update("CREATE CATALOG IF NOT EXISTS h2 " + properties(""));
    }

    /** The PROPERTIES of a catalog for the database, with some more that start with a comma. */
    public String properties(String more) {
        return "PROPERTIES ('jdbc_url' = '" + url + "', 'user' = 'owner', 'password' = 'marker-secret'" + more + ")";
    }

    public Braid braid() {
        return braid;
    }

    public Session session() {
        return session;
    }

    public long update(String sql, Object... parameters) {
        return session.update(sql, parameters);
    }

    public List<String> rows(String sql, Object... parameters) {
        return rows(session.execute(sql, parameters));
    }

    /** Reads and closes a result: a text for each row, with bars between its values. */
    public static List<String> rows(Result result) {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(IntStream.range(0, result.columns().size())
                        .mapToObj(column -> Objects.toString(result.getString(column), "NULL"))
                        .collect(Collectors.joining("|")));
            }
            return rows;
        }
    }

    public void assertFails(String sql, ErrorCode code, String... words) {
        assertFails(() -> rows(sql), code, words);
    }

    public static void assertFails(Runnable work, ErrorCode code, String... words) {
        assertThatThrownBy(work::run).isInstanceOfSatisfying(BraidException.class, failure -> {
            assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
            Arrays.stream(words).forEach(word -> assertThat(failure).hasMessageContaining(word));
        });
    }

    /** Runs statements on the database itself, behind Braid's back. */
    public void atSource(String... statements) throws SQLException {
        for (String sql : statements) {
            Rows.execute(source, sql);
        }
    }

    /** The first column of a query on the database itself. */
    public List<String> fromSource(String sql) throws SQLException {
        try (java.sql.Statement statement = source.createStatement()) {
            return Rows.list(statement.executeQuery(sql), row -> Objects.toString(row.getString(1), "NULL"));
        }
    }
}
