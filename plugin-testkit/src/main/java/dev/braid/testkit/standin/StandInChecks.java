package dev.braid.testkit.standin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Quotes;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.engine.QueryAssert;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import dev.braid.testkit.source.SourceUnderTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * What can be tested of a plugin without its server. A subclass is named {@code *IT}. Its queries see the table {@code
 * T} of the first five {@link #types()}: an integer, another, a decimal with a scale of 2, text, and a date or time.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class StandInChecks {
    private static final List<String> QUERIES = List.of(
            "SELECT * FROM T WHERE C0 = 2",
            "SELECT C0 FROM T WHERE C1 IN (10, 30) AND C2 > 0.5 OR C1 IS NULL",
            "SELECT C0 FROM T WHERE C3 = 'it''s' OR C3 IN ('oak', 'größe') OR C3 = ''",
            "SELECT C0 FROM T WHERE C3 <> 'oak' AND C3 LIKE '%a%' AND char_length(C3) > 3",
            "SELECT C0, year(C4), month(C4), day(C4) FROM T WHERE C4 >= '2020-02-29' AND C4 < '2021-01-01 00:00:00.5'",
            "SELECT C0 + C1, C1 * C2 - 1, -C1, -C2, abs(C2), CAST(C1 AS BIGINT), nvl(C1, 0), C1 > 10, C1 <=> 10 FROM T",
            "SELECT C1, count(*), count(DISTINCT C2), sum(C0), sum(C2), avg(C2), min(C4), max(C2) FROM T GROUP BY C1 HAVING count(*) < 9",
            "SELECT C3, count(*), min(C3) FROM T GROUP BY C3",
            "SELECT CASE WHEN C1 > 10 THEN 1 ELSE 0 END AS big, count(*) FROM T GROUP BY big",
            "SELECT C0 FROM T ORDER BY C1 DESC, C0 LIMIT 2",
            "SELECT C0 FROM T ORDER BY C1 NULLS LAST, C0 LIMIT 2 OFFSET 1",
            "SELECT count(*) FROM (SELECT C0 FROM T LIMIT 3) x",
            "SELECT a.C0, b.C0 FROM T a JOIN T b ON a.C1 = b.C1 LEFT JOIN T c ON c.C0 = b.C1 WHERE a.C0 < 3",
            "SELECT a.C0, b.C0 FROM T a JOIN T b ON a.C3 = b.C3",
            "SELECT C0 FROM T a WHERE NOT EXISTS (SELECT 1 FROM T b WHERE b.C1 > a.C1)",
            "SELECT C0 FROM T UNION SELECT C1 FROM T");

    private @Nullable StandIn server;
    private @Nullable SourceUnderTest source;

    protected abstract Plugin plugin();

    protected abstract Vendor vendor();

    /** Every row of the plugin's type table. */
    protected abstract List<ReportedType> types();

    /** A URL of the vendor's driver for a port of this machine. */
    protected abstract String url(int port);

    protected final StandIn server() {
        return Objects.requireNonNull(server);
    }

    protected final Dialect dialect() {
        return Objects.requireNonNull(source).dialect();
    }

    protected final QueryAssert query(String sql) {
        return engine().assertQuery(sql);
    }

    @BeforeAll
    final void start() throws SQLException {
        server = new StandIn(vendor());
        server.createTable("T", types().subList(0, 5));
        source = new SourceUnderTest(
                TestHome.empty(),
                List.of(plugin()),
                TestDatabase.at("", "", "", "PUBLIC"),
                server.catalogProperties(plugin().info().name()),
                List.of());
        engine().run("INSERT INTO T VALUES (1, 10, 1.25, 'oak', '2020-01-31'), (2, 10, -2.5, 'it''s', '2020-02-29'),"
                + " (3, 30, NULL, 'OAK', NULL), (4, NULL, 0.75, NULL, '2021-12-31'), (5, 20, 9, 'oak ', '2020-12-31')");
    }

    @AfterAll
    final void stop() throws SQLException {
        try (StandIn unused = server) {
            Objects.requireNonNull(source).close();
        }
    }

    @Test
    void theVendorsDriverRunsBesideThePluginAlone() throws IOException, InterruptedException {
        AtomicInteger calls = new AtomicInteger();
        Thread hangsUp;
        try (ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                TestEngine isolated = TestEngine.on(TestHome.ofPluginUnderTest())) {
            hangsUp = new Thread(() -> hangUp(socket, calls));
            hangsUp.start();
            isolated.createCatalog("real", TestDatabase.at(url(socket.getLocalPort()), "user", "secret", ""));
            isolated.assertQuery("SHOW DATABASES FROM real").fails(ErrorCode.CONNECTION_FAILED, "real");
        }
        hangsUp.join();
        assertThat(calls).as("Connections that the vendor's driver made").hasPositiveValue();
    }

    @TestFactory
    Stream<DynamicTest> mapsEachReportedType() {
        return DynamicTest.stream(types().stream(), type -> type.sample().sourceType(), type -> {
            TypeSample sample = type.sample();
            String table = "TYPE" + types().indexOf(type);
            server().createTable(
                            table,
                            List.of(
                                    type.h2Type() != null
                                            ? type
                                            : new ReportedType(
                                                    sample,
                                                    type.jdbcType(),
                                                    type.typeName(),
                                                    type.size(),
                                                    type.digits(),
                                                    "INT")));
            assertThat(engine().answer("DESCRIBE " + table).orThrow().column(1)).containsExactly(sample.braidType());
            for (String refused : sample.refused()) {
                BraidException refusal = query("INSERT INTO " + table + " VALUES (" + refused + ")")
                        .failure();
                assertThat(refusal.code())
                        .as(refusal.getMessage())
                        .isIn(ErrorCode.VALUE_OUT_OF_RANGE, ErrorCode.INVALID_VALUE);
            }
            if (type.h2Type() != null) {
                List<String> texts = sample.values().stream()
                        .filter(TypeSample.Value::writable)
                        .map(TypeSample.Value::text)
                        .toList();
                texts.forEach(text -> engine().run("INSERT INTO " + table + " VALUES (" + Quotes.text(text) + ")"));
                query("SELECT * FROM " + table).returnsInAnyOrder(texts.toArray(String[]::new));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> pushesSqlThatParsesAndKeepsTheAnswer() {
        return DynamicTest.stream(
                QUERIES.stream(), sql -> sql, sql -> query(sql).isSameWithoutPushdown());
    }

    @Test
    void fetchesOnlyTheRowsThatItMust() {
        query("SELECT C1, sum(C2) FROM T WHERE C1 < 30 GROUP BY C1 ORDER BY 2 DESC LIMIT 1")
                .returns("20, 9.00")
                .fetches(1);
        query("SELECT C0 FROM T WHERE C3 = 'it''s'").returns("2").fetches(1);
    }

    @Test
    void changesRowsAndRollsBack() throws SQLException {
        server().createTable("CHANGED", types().subList(0, 5));
        query("INSERT INTO CHANGED SELECT * FROM T").updates(5);
        query("UPDATE CHANGED SET C1 = C1 + 1 WHERE C0 < 3").updates(2);
        query("DELETE FROM CHANGED WHERE C1 <> 11 OR C1 IS NULL").updates(3);
        query("INSERT OVERWRITE TABLE CHANGED (C0, C2) SELECT C0, C2 / 7 FROM T")
                .failure();
        query("SELECT C0, C1 FROM CHANGED").returnsInAnyOrder("1, 11", "2, 11");
    }

    private TestEngine engine() {
        return Objects.requireNonNull(source).engine();
    }

    private static void hangUp(ServerSocket socket, AtomicInteger calls) {
        try {
            while (true) {
                socket.accept().close();
                calls.incrementAndGet();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }
}
