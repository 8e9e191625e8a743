package dev.braid.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.TableWriter;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.QueryAssert;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writes are complete, and all or nothing. */
abstract class WriteChecks extends Checks {
    /** More than two batches, so that rows have reached the source before a write ends. */
    private static final int MANY = 5000;

    private static final String ATOMIC = "A write must leave all its rows or none. Check Writes.atomicity";

    private final boolean changesRows;

    WriteChecks(SourceUnderTest source, boolean changesRows) {
        super(source);
        this.changesRows = changesRows;
    }

    @Test
    void insertsSomeColumnsInAnyOrder() {
        String table = table(0);
        engine.assertQuery("INSERT INTO " + table + " (c1, id) VALUES ('a', 1), (NULL, 2)")
                .updates(2);
        engine.assertQuery("SELECT * FROM " + table)
                .advising("A sink must write just the request's columns, in the request's order")
                .returnsInAnyOrder("1, NULL, a", "2, NULL, NULL");
    }

    @Test
    void writesAndReadsManyBatches() {
        assertThat(engine.rows("SELECT * FROM " + table(MANY) + " ORDER BY id"))
                .as("Check the plugin's RowSink and RowStream")
                .isEqualTo(IntStream.range(0, MANY)
                        .mapToObj(id -> id + ", " + id % 3 + ", row " + id)
                        .toList());
    }

    @Test
    void createsATableFromAQuery() {
        String copy = source.newName("copy");
        engine.assertQuery("CREATE TABLE " + copy + " AS SELECT * FROM " + table(2))
                .advising("Check Writes.createTable and TypeMappings.Builder.ddl")
                .updates(2);
        engine.assertQuery("SELECT * FROM " + copy).returnsInAnyOrder("0, 0, row 0", "1, 1, row 1");
    }

    @Test
    void overwrites() {
        String table = table(3);
        QueryAssert overwrite = engine.assertQuery("INSERT OVERWRITE TABLE " + table + " VALUES (9, 9, 'new')")
                .advising("Check Writes.publish");
        if (changesRows) {
            overwrite.updates(1);
            engine.assertQuery("SELECT * FROM " + table).returns("9, 9, new");
        } else {
            overwrite.failure();
            engine.assertQuery("SELECT id FROM " + table).returnsInAnyOrder("0", "1", "2");
        }
    }

    @Test
    void leavesNothingOfAWriteThatIsGivenUp() {
        String table = table(1);
        List<String> tables = tables();
        try (TableWriter writer = engine.session().writer(table, List.of(), Map.of())) {
            IntStream.range(1, MANY).forEach(id -> writer.write(row(id).toArray()));
        }
        engine.assertQuery("SELECT id FROM " + table).advising(ATOMIC).returns("0");
        assertThat(tables()).as("A staging table must be dropped").isEqualTo(tables);
    }

    @Test
    void keepsTheOldRowsWhenAWriteFailsLate() {
        String table = table(1);
        String failing = " SELECT id, CAST(if(id = %d, c1, '1') AS INT), c1 FROM %s".formatted(MANY - 1, table(MANY));
        for (String verb : List.of("INSERT INTO ", "INSERT OVERWRITE TABLE ")) {
            engine.withoutPushdown(() -> engine.assertQuery(verb + table + failing))
                    .fails(ErrorCode.INVALID_VALUE);
            engine.assertQuery("SELECT id FROM " + table).advising(ATOMIC).returns("0");
        }
    }

    @Test
    void copiesATableIntoItselfWithOneConnection() {
        String table = table(MANY);
        String catalog = source.createCatalog(Map.of("connection_pool_max_size", "1"));
        engine.assertQuery("INSERT INTO %1$s SELECT * FROM %1$s".formatted(source.qualified(catalog, table)))
                .advising("A RowStream or RowSink must use only the connection that it is given")
                .updates(MANY);
        engine.assertQuery("SELECT count(*) FROM " + table).returns(Integer.toString(2 * MANY));
    }

    @Test
    void servesTheNextQueryAfterAResultIsLeftUnread() {
        String table = table(MANY);
        String through = source.qualified(source.createCatalog(Map.of("connection_pool_max_size", "1")), table);
        try (Result result = engine.session().execute("SELECT * FROM " + through)) {
            assertThat(result.next()).isTrue();
        }
        engine.assertQuery("SELECT c1 FROM " + through + " WHERE id = 1")
                .advising("Check Reads.abandon")
                .returns("row 1");
    }

    @Test
    void updatesOrSaysThatItCannot() {
        change(Feature.UPDATE, "UPDATE %s SET c0 = 7 WHERE id = 1", "0, 0", "1, 7");
    }

    @Test
    void deletesOrSaysThatItCannot() {
        change(Feature.DELETE, "DELETE FROM %s WHERE id = 1", "0, 0");
    }

    private void change(Feature feature, String sql, String... after) {
        String table = table(2);
        boolean claimed = source.dialect().pushdown().has(feature);
        QueryAssert statement = engine.assertQuery(sql.formatted(table))
                .advising("If the source cannot do this, build the Pushdown without(Feature." + feature + ")");
        if (claimed && changesRows) {
            statement.updates(1);
        } else if (claimed) {
            statement.failure();
        } else {
            statement.fails(ErrorCode.NOT_SUPPORTED);
        }
        engine.assertQuery("SELECT id, c0 FROM " + table)
                .returnsInAnyOrder(claimed && changesRows ? after : new String[] {"0, 0", "1, 1"});
    }

    @Test
    void refusesToWriteThroughAReadOnlyCatalog() {
        String table = table(1);
        String through = source.qualified(source.createCatalog(Map.of("read_only", "true")), table);
        engine.assertQuery("INSERT INTO " + through + " VALUES (1, 1, 'a')").fails(ErrorCode.READ_ONLY);
        engine.assertQuery("SELECT id FROM " + through).returns("0");
    }

    private List<String> tables() {
        return engine.run("REFRESH CATALOG " + SourceUnderTest.CATALOG).rows("SHOW TABLES");
    }
}
