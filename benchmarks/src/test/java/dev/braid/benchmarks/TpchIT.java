package dev.braid.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.benchmarks.tpch.TpchData;
import dev.braid.benchmarks.tpch.TpchOracle;
import dev.braid.benchmarks.tpch.TpchQueries;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries at scale 0.01 give the oracle's answers, wherever the tables are. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TpchIT {
    private static final double SCALE = 0.01;

    private TestDatabase postgresql;
    private TestDatabase mysql;
    private TestEngine engine;
    private Connection oracle;

    @BeforeAll
    void load() throws Exception {
        postgresql = ServerKind.POSTGRESQL.createDatabase();
        mysql = ServerKind.MYSQL.createDatabase();
        engine = TestEngine.on(TestHome.ofCheckout())
                .createCatalog("pg", postgresql)
                .createCatalog("my", mysql);
        oracle = TpchOracle.open(SCALE);
        for (String table : TpchData.TABLES) {
            TpchData.load(table, SCALE, postgresql, engine.session(), "pg");
            TpchData.load(table, SCALE, mysql, engine.session(), "my");
        }
    }

    @AfterAll
    void close() throws Exception {
        for (AutoCloseable opened : new AutoCloseable[] {engine, oracle, postgresql, mysql}) {
            if (opened != null) {
                opened.close();
            }
        }
    }

    IntStream queries() {
        return IntStream.rangeClosed(1, TpchQueries.COUNT);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void splitBetweenSources(int query) throws SQLException {
        assertAnswer(query, TpchData::isLarge);
        assertAnswer(query, table -> !TpchData.isLarge(table));
    }

    @ParameterizedTest
    @MethodSource("queries")
    void inOneSource(int query) throws SQLException {
        assertAnswer(query, table -> true);
        assertAnswer(query, table -> false);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void withoutPushdown(int query) throws SQLException {
        engine.run("SET enable_pushdown = false");
        try {
            assertAnswer(query, TpchData::isLarge);
        } finally {
            engine.run("SET enable_pushdown = true");
        }
    }

    private void assertAnswer(int query, Predicate<String> inPostgresql) throws SQLException {
        String sql = TpchQueries.text(
                query, table -> (inPostgresql.test(table) ? "pg.public." : "my." + mysql.schema() + ".") + table);
        try (Statement statement = oracle.createStatement()) {
            ResultRows expected = ResultRows.of(statement.executeQuery(TpchQueries.text(query, table -> table)));
            assertThat(ResultRows.of(engine.session().execute(sql)).difference(expected))
                    .as(sql)
                    .isEmpty();
        }
    }
}
