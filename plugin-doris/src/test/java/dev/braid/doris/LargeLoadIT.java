package dev.braid.doris;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.doris.standin.Fault;
import dev.braid.doris.standin.StandIn;
import dev.braid.doris.standin.StoredRows;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Copies 1.5 million rows shaped like TPC-H's orders from a real PostgreSQL into the stand-in. Run it with -Xmx256m. */
@Tag("long")
class LargeLoadIT extends OnDoris {
    private static final int ROWS = 1_500_000;
    private static final String COLUMNS =
            "o_orderkey bigint, o_custkey bigint, o_orderstatus varchar(1), o_totalprice decimal(15,2),"
                    + " o_orderdate date, o_orderpriority varchar(15), o_clerk varchar(15), o_shippriority int, o_comment varchar(79)";

    private final StandIn doris = ((StandInCluster) cluster).standIn();
    private final TestDatabase postgresql = ServerKind.POSTGRESQL.createDatabase();
    private final String select = "SELECT * FROM pg." + postgresql.schema() + ".orders";
    private final StoredRows expected = new StoredRows();

    LargeLoadIT() {
        super(new StandInCluster());
    }

    @BeforeAll
    void fillPostgreSql() throws SQLException {
        postgresql.execute(
                "CREATE UNLOGGED TABLE orders (" + COLUMNS + ")",
                "INSERT INTO orders SELECT 4 * i, i % 150000, 'O', i * 0.37, DATE '1992-01-01' + i % 2400, '4-NOT SPECIFIED', 'Clerk#000000' || i % 1000,"
                        + " 0, 'final packages, \"furiously\" regular ideas ' || i FROM generate_series(1, " + ROWS
                        + ") i",
                "VACUUM ANALYZE orders");
        try (Connection connection = postgresql.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(10_000);
            for (ResultSet rows = statement.executeQuery("SELECT * FROM orders"); rows.next(); ) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= 9; column++) {
                    row.add(rows.getString(column));
                }
                expected.add(row);
            }
        }
        engine.home().withPlugin(TestHome.checkout().resolve("plugins/braid-plugin-postgresql.jar"));
        engine.createCatalog(
                "pg",
                postgresql,
                Map.of(
                        "driver_url",
                        org.postgresql.Driver.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString()));
    }

    @AfterAll
    void dropPostgreSql() {
        engine.run("DROP CATALOG pg");
        postgresql.close();
    }

    @ParameterizedTest
    @CsvSource({
        "BATCH_UPSERT, json, 1",
        "BATCH_UPSERT, csv, 2",
        "STREAMING_UPSERT, json, 4",
        "STREAMING_UPSERT, csv, 1",
        "BATCH_REPLACE, json, 1",
        "BATCH_REPLACE, csv, 4"
    })
    void everyRowArrivesOnceUnderFaults(String mode, String format, String parallelism) {
        String table = table(COLUMNS, "DUPLICATE KEY(o_orderkey)");
        doris.reset();
        List.of(Fault.BODY_CUT, Fault.LOAD_REPLY_LOST).forEach(fault -> doris.inject(fault, 1));
        (mode.equals("BATCH_UPSERT")
                        ? List.of(Fault.COMMIT_FAILS, Fault.COMMIT_REPLY_LOST)
                        : List.of(Fault.LOAD_FAILS, Fault.LOAD_SLOW, Fault.PUBLISH_TIMEOUT))
                .forEach(fault -> doris.inject(fault, 1));

        engine.assertQuery((mode.equals("BATCH_REPLACE") ? "INSERT OVERWRITE TABLE " : "INSERT INTO ")
                        + table
                        + with(
                                "sink_write_mode",
                                mode,
                                "load_contend_type",
                                format,
                                "writer_parallelism_num",
                                parallelism,
                                "sink_max_retries",
                                "5",
                                "fe_hosts",
                                doris.deadHost() + "," + doris.frontend())
                        + select)
                .updates(ROWS);

        assertThat(doris.faultsAreSpent()).isTrue();
        assertThat(doris.summary(table)).isEqualTo(expected.summary());
        database.execute("DROP TABLE " + table);
    }

    /** Prints the figures for the documentation. It asserts no time, since a busy machine would fail that. */
    @Test
    void encodingIsTimedBesideReadingAlone() {
        String table = table(COLUMNS, "DUPLICATE KEY(o_orderkey)");
        int rowsInALoad = 50_000;
        doris.discardLoadsOf(rowsInALoad);
        long read = fastest(() -> {
            long rows = 0;
            try (Result result = engine.session().execute(select)) {
                for (var batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                    rows += batch.rowCount();
                }
            }
            assertThat(rows).isEqualTo(ROWS);
        });
        for (String format : List.of("csv", "json")) {
            String insert = "INSERT INTO " + table
                    + with(
                            "sink_write_mode",
                            "STREAMING_UPSERT",
                            "load_contend_type",
                            format,
                            "sink_buffer_count",
                            "" + rowsInALoad,
                            "sink_flush_interval_ms",
                            "600000")
                    + select;
            long write =
                    fastest(() -> assertThat(engine.session().update(insert)).isEqualTo(ROWS));
            System.out.printf(
                    "Reading alone: %d ms. Reading, encoding as %s and sending: %d ms (%.2fx)%n",
                    read, format, write, (double) write / read);
        }
        doris.discardLoadsOf(0);
    }

    // The JIT shares the cores for the first six runs or so.
    private static long fastest(Runnable work) {
        return LongStream.range(0, 12)
                .map(run -> {
                    long start = System.nanoTime();
                    work.run();
                    return (System.nanoTime() - start) / 1_000_000;
                })
                .min()
                .orElseThrow();
    }
}
