package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.time.LocalDateTime;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** PostgreSQL, MySQL, ClickHouse and Trino in one engine. */
class FourSourcesIT {
    private static final List<ServerKind> KINDS =
            List.of(ServerKind.POSTGRESQL, ServerKind.MYSQL, ServerKind.CLICKHOUSE, ServerKind.TRINO);
    private static final Map<ServerKind, TestDatabase> DATABASES = new EnumMap<>(ServerKind.class);

    /** Values that every source must take. */
    private static final String EVERYDAY =
            "true, CAST(-128 AS TINYINT), CAST(32767 AS SMALLINT), -2147483648, 9223372036854775807,"
                    + " CAST(0.7 AS FLOAT), 0.1e0, CAST(-1.5 AS DECIMAL(9,2)), 9999999999999999999999999999.0123456789, DATE '1969-12-31',"
                    + " TIMESTAMP '2021-03-28 02:20:00', TIMESTAMP '2021-03-28 02:20:00.000123', CAST('Oak ' AS VARCHAR(9)), '',"
                    + " 'it''s \\\\N \\t\\n\"名字\" 😀', CAST(NULL AS INT), CAST(NULL AS STRING), CAST(NULL AS DATE)";

    /** Values that some source cannot hold. */
    private static final List<String> AWKWARD = List.of(
            "170141183460469231731687303715884105727",
            "CAST('NaN' AS DOUBLE), CAST('-Infinity' AS FLOAT)",
            "DATE '1215-06-15', TIMESTAMP '9999-12-31 23:59:59.999999'",
            "DATE 'infinity'",
            "TIMESTAMP '2020-01-02 03:04:05.123456789'",
            "'a\\0b'",
            "[1, NULL], ['a\"', '', NULL]");

    private static TestEngine engine;
    private static int tables;

    @BeforeAll
    static void start() {
        engine = TestEngine.on(TestHome.ofCheckout());
        for (ServerKind kind : KINDS) {
            DATABASES.put(kind, kind.createDatabase());
            engine.createCatalog(kind.toString(), DATABASES.get(kind));
        }
    }

    @AfterAll
    static void stop() {
        engine.close();
        DATABASES.values().forEach(TestDatabase::close);
    }

    @Test
    void joinsAllFour() {
        String rows =
                "(VALUES (1, 'oak', 1.25), (2, 'OAK', 2.50), (3, 'oak ', 4.00), (4, NULL, NULL)) t(id, name, price)";
        List<String> names = KINDS.stream().map(FourSourcesIT::newTable).toList();
        for (int i = 0; i < names.size(); i++) {
            engine.run("CREATE TABLE " + names.get(i) + " AS SELECT * FROM " + rows + " WHERE id <> " + i);
        }
        String sql = "SELECT p.id, m.id, c.id, t.price * p.price FROM %s p LEFT JOIN %s m ON m.name = p.name"
                + " JOIN %s c ON c.id = p.id LEFT JOIN %s t ON t.name = c.name ORDER BY p.id";
        engine.assertQuery(sql.formatted(names.toArray()))
                .returns("1, NULL, 1, 1.5625", "3, 3, 3, NULL", "4, NULL, 4, NULL")
                .isSameWithoutPushdown();
    }

    @TestFactory
    Stream<DynamicTest> copiesExactlyOrRefuses() {
        return DynamicTest.stream(Stream.concat(Stream.of(EVERYDAY), AWKWARD.stream()), values -> values, values -> {
            int columns = engine.answer("SELECT " + values).orThrow().columns().size();
            String names = String.join(
                    ", ",
                    Stream.iterate(0, i -> i + 1)
                            .limit(columns)
                            .map(i -> "c" + i)
                            .toList());
            String seed = "(SELECT " + values + ") t(" + names + ")";
            int copies = 0;
            for (ServerKind from : KINDS) {
                String origin = copy(seed, from, values);
                for (ServerKind to : KINDS) {
                    copies += origin != null && from != to && copy(origin, to, values) != null ? 1 : 0;
                }
            }
            assertThat(copies).as("Copies that were made").isBetween(values.equals(EVERYDAY) ? 12 : 0, 12);
        });
    }

    /** The name of a new table that holds the values, or null if the target clearly refuses them. */
    private static String copy(String from, ServerKind to, String values) {
        String table = newTable(to);
        Answer created = engine.answer("CREATE TABLE " + table + " AS SELECT * FROM " + from);
        if (created.failure() != null) {
            assertThat(created.failure().code())
                    .as("%s to %s: %s", from, to, created.failure().getMessage())
                    .isIn(ErrorCode.UNSUPPORTED_TYPE, ErrorCode.VALUE_OUT_OF_RANGE, ErrorCode.INVALID_VALUE);
            engine.assertQuery("SELECT * FROM " + table).fails(ErrorCode.TABLE_NOT_FOUND);
            return null;
        }
        assertThat(texts("SELECT * FROM " + table)).as("%s to %s", from, to).isEqualTo(texts("SELECT " + values));
        return table;
    }

    // A target may give a time more digits than it had, so times are compared as values.
    private static List<String> texts(String query) {
        List<List<Answer.Cell>> rows = engine.answer(query).orThrow().rows();
        assertThat(rows).hasSize(1);
        return rows.get(0).stream()
                .map(cell -> cell.value() instanceof LocalDateTime time ? time.toString() : cell.text())
                .toList();
    }

    private static String newTable(ServerKind kind) {
        return kind + "." + DATABASES.get(kind).schema() + ".t" + tables++;
    }
}
