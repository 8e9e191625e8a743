package dev.braid.doris;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.DbType;
import com.alibaba.druid.sql.SQLUtils;
import dev.braid.doris.standin.StandIn;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Doris as a source, on the stand-in, whose MySQL sends each value in the text that Doris documents. */
class SourceIT extends OnDoris {
    private final StandIn doris = ((StandInCluster) cluster).standIn();

    SourceIT() {
        super(new StandInCluster());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            boolean           | BOOLEAN              | 1                                        | true
            tinyint(1)        | BOOLEAN              | 0                                        | false
            tinyint(4)        | TINYINT              | -128                                     | -128
            smallint          | SMALLINT             | 2                                        | 2
            int(11)           | INT                  | 3                                        | 3
            bigint            | BIGINT               | 4                                        | 4
            largeint          | LARGEINT             | -170141183460469231731687303715884105728 | -170141183460469231731687303715884105728
            float             | FLOAT                | 0.7                                      | 0.7
            double            | DOUBLE               | 1e300                                    | 1e+300
            decimal(27,9)     | DECIMAL(27,9)        | 1.5                                      | 1.500000000
            decimalv3(38,2)   | DECIMAL(38,2)        | 1.5                                      | 1.50
            decimalv3(76,2)   | STRING               | 1.5                                      | 1.50
            date              | DATE                 | '0001-01-01'                             | 0001-01-01
            datev2            | DATE                 | '2020-01-02'                             | 2020-01-02
            datetime          | DATETIME(0)          | '2021-03-28 02:20:00'                    | 2021-03-28 02:20:00
            datetimev2(6)     | DATETIME(6)          | '2021-03-28 02:20:00.5'                  | 2021-03-28 02:20:00.500000
            char(4)           | CHAR(4)              | 'a'                                      | a
            varchar(9)        | VARCHAR(9)           | '😀'                                     | 😀
            string            | STRING               | 'a'                                      | a
            text              | STRING               | 'a'                                      | a
            json              | STRING               | '{}'                                     | {}
            hll               | HLL                  | x'0100'                                  | 0x0100
            bitmap            | BITMAP               | x'01ff'                                  | 0x01FF
            array<largeint>   | ARRAY<LARGEINT>      | '[170141183460469231731687303715884105727, null]' | [170141183460469231731687303715884105727, NULL]
            array<boolean>    | ARRAY<BOOLEAN>       | '[1, 0]'                                 | [true, false]
            array<date>       | ARRAY<DATE>          | '["2020-01-02"]'                         | ["2020-01-02"]
            array<int(11)>    | ARRAY<INT>           | '[]'                                     | []
            array<text>       | ARRAY<STRING>        | '["222C", "", NULL]'                     | ["\\",", "", NULL]
            array<array<int>> | UNSUPPORTED          | NULL                                     |
            map<int>          | UNSUPPORTED          | NULL                                     |
            """)
    void mapsAndReadsEachType(String declared, String type, String literal, String text) {
        String table = table("id int, c " + declared, "DUPLICATE KEY(id)");
        database.execute("INSERT INTO " + table + " VALUES (1, " + literal + "), (2, NULL)");

        assertThat(engine.answer("DESCRIBE " + table).orThrow().column(1)).containsExactly("INT", type);
        if (text == null) {
            engine.assertQuery("SELECT c FROM " + table).fails(ErrorCode.UNSUPPORTED_TYPE);
        } else {
            engine.assertQuery("SELECT c FROM " + table).returns(text, "NULL");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM %s WHERE s = 'it''s \\\\' AND day > '2020-01-01' AND id IN (1, 2)",
                "SELECT s, count(*), sum(id), max(day) FROM %s GROUP BY s ORDER BY s LIMIT 1 OFFSET 1",
                "SELECT count(*) FROM %1$s a JOIN %1$s b ON a.s = b.s WHERE a.id + 1 > 1 AND year(a.day) = 2020 AND b.s LIKE 'it%%'"
            })
    void pushesSqlThatAnIndependentParserTakes(String query) {
        String table = table("id int, s string, day date", "DUPLICATE KEY(id)");
        database.execute(
                "INSERT INTO " + table + " VALUES (1, 'it''s \\\\', '2020-01-02'), (2, 'a', NULL), (3, 'a', NULL)");
        String sql = query.formatted(table);

        engine.assertQuery(sql).fetches(1).isSameWithoutPushdown();

        assertThat(SQLUtils.parseStatements(engine.sourceQueries(sql).get(0), DbType.doris))
                .hasSize(1);
    }

    @Test
    void withoutFeHostsRowsGoOverJdbc() {
        engine.createCatalog("plain", database);
        String table = "plain." + database.schema() + ".made";
        doris.reset();

        engine.run(
                "CREATE TABLE " + table + " AS SELECT 1 AS id, DATE '1582-10-09' AS day, '\\\\😀' AS s",
                "INSERT INTO " + table + " VALUES (2, NULL, ''), (3, NULL, NULL)");
        engine.assertQuery("SELECT * FROM " + table).returns("1, 1582-10-09, \\😀", "2, NULL, ", "3, NULL, NULL");
        engine.run("INSERT OVERWRITE TABLE " + table + " VALUES (4, NULL, 'a')");

        engine.assertQuery("SELECT * FROM " + table).returns("4, NULL, a");
        assertThat(doris.requests).isEmpty();
        assertNoTemporaries("made");
    }

    @Test
    void sketchesAreWrittenAsTheirBytes() {
        String table = table("id int, h hll, b bitmap", "DUPLICATE KEY(id)");

        engine.run(
                "INSERT INTO " + table + " VALUES (1, '0x0100', '0x01FF')",
                "INSERT INTO " + table + with("fe_hosts", "") + "VALUES (2, '0x0100', '0x01FF')");

        assertThat(cluster.rows(table)).containsExactly("1, AQA=, Af8=");
        engine.assertQuery("SELECT * FROM " + table).returns("2, 0x0100, 0x01FF");
    }

    @Test
    void aValueThatDorisWouldChangeIsRefused() {
        String table = table("id int, v varchar(3), f double, a array<text>", "DUPLICATE KEY(id)");

        for (String value :
                List.of("(v) VALUES ('éé')", "(f) VALUES (CAST('NaN' AS DOUBLE))", "(a) VALUES (['a\"'])")) {
            engine.assertQuery("INSERT INTO " + table + " " + value).fails(ErrorCode.VALUE_OUT_OF_RANGE);
        }
    }

    @Test
    void aPassedQueryMustBeAQuery() {
        engine.assertQuery("SELECT * FROM query('catalog' = 'doris', 'query' = 'SELECT 1 AS a')")
                .returns("1");
        engine.assertQuery("SELECT * FROM query('catalog' = 'doris', 'query' = 'DROP TABLE t0')")
                .fails(ErrorCode.SOURCE_ERROR, "syntax");
    }

    @Test
    void dorisAndMySqlAreToldApartBehindOneKindOfUrl() {
        try (TestDatabase mysql = ServerKind.MYSQL.createDatabase();
                TestEngine both = TestEngine.on(TestHome.ofPluginUnderTest()
                        .withPlugin(TestHome.checkout().resolve("plugins/braid-plugin-mysql.jar")))) {
            mysql.execute("CREATE TABLE flags (b tinyint(1))");
            String table = table("b tinyint(1)", "DUPLICATE KEY(b)");
            both.createCatalog("d", database).createCatalog("m", mysql);

            both.assertQuery("SELECT * FROM d." + database.schema() + "." + table + ", m." + mysql.schema() + ".flags")
                    .hasTypes("BOOLEAN", "TINYINT");
        }
    }
}
