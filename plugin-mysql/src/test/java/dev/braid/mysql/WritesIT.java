package dev.braid.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.server.PrivateServer;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WritesIT extends OnMySql {
    private final String numbers = numbers(500);

    @ParameterizedTest
    @CsvSource({"CURRENT, 1", "V8_0_25, 1", "V5_1_49, 0"})
    void aBulkWriteKeepsEveryValue(Driver driver, int loads) {
        String columns =
                "(id int, s text, b blob, o bit, w bit(9), y year, f float, d double, t datetime(6), e enum('a','b'), n decimal(50,3))";
        String source = table(
                columns,
                "1, CONCAT('\\\\N', CHAR(9), CHAR(10), CHAR(13), CHAR(0), '\"''😀\\\\'), x'5c000a09ff', 1, 511, 0, 3.4028234e38, 4.9e-324, '1582-10-09 01:02:03.000004', 'b', 1e40",
                "2, '\\\\N', x'', 0, 0, 2155, 0.7, -0.1, '9999-12-31', 'a', -0.001",
                "3, '', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL",
                "4, 'NULL', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL");
        String copy = table(columns);
        String catalog = "one_" + driver;
        engine.use(catalog, database, driver.with(Map.of("connection_pool_max_size", "1")));

        engine.withoutPushdown(() ->
                        engine.assertQuery("INSERT INTO " + copy + " SELECT s.* FROM " + source + " s, " + numbers))
                .updates(2000);

        String distinct =
                "SELECT DISTINCT id, HEX(s), HEX(b), o + 0, w + 0, y + 0, f + 0e0, d, CAST(t AS CHAR), e, n FROM %s ORDER BY id";
        assertThat(database.query(distinct.formatted(copy))).isEqualTo(database.query(distinct.formatted(source)));
        engine.assertQuery(
                        "SELECT * FROM query('catalog' = '" + catalog + "', 'query' = \"SHOW STATUS LIKE 'Com_load'\")")
                .returns("Com_load, " + loads);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            k int PRIMARY KEY                | if(id = 450, 1, id)        | CONSTRAINT_VIOLATED | Duplicate entry
            k int CHECK (k <> 450)           | id                         | CONSTRAINT_VIOLATED | constraint
            k int NOT NULL                   | nullif(id, 450)            | CONSTRAINT_VIOLATED | k
            k varchar(3) CHARSET latin1      | if(id = 450, '名', 'a')    | INVALID_VALUE       | Incorrect string value
            k decimal(3,0) unsigned          | id * 2 + 100               | VALUE_OUT_OF_RANGE  | Out of range
            k timestamp NULL                 | if(id = 450, '1960-01-01', '2000-01-01') | VALUE_OUT_OF_RANGE | k
            k int, other int NOT NULL        | id                         | SOURCE_ERROR        | default value
            """)
    void aRowThatTheServerWouldSkipOrChangeFailsTheWholeWrite(
            String columns, String value, ErrorCode code, String reason) {
        String table = table("(" + columns + ")");
        String insert = "INSERT INTO " + table + " (k) SELECT " + value + " FROM " + numbers;

        use(Driver.CURRENT, "sessionVariables=sql_mode=''");
        engine.withoutPushdown(() -> engine.assertQuery(insert)).fails(code, reason);
        use(Driver.V5_1_49);
        engine.withoutPushdown(() -> engine.assertQuery(insert)).failsSaying(reason);

        assertThat(database.query("SELECT * FROM " + table)).isEmpty();
    }

    @Test
    void columnsAreWrittenByNameAndTheOthersGetTheirDefaults() {
        String table = table(
                "(id int AUTO_INCREMENT PRIMARY KEY, w int, h int, state varchar(9) DEFAULT 'new', area int AS (w * h) STORED)");

        engine.run("INSERT INTO " + table + " (h, w) VALUES (20, 3)", "INSERT INTO " + table + " (id) VALUES (0)");
        engine.withoutPushdown(() -> engine.run("INSERT INTO " + table + " (h, w) SELECT id, 2 FROM " + numbers));

        assertThat(database.query("SELECT id > 0, w, h, state, area FROM " + table + " ORDER BY id LIMIT 3"))
                .containsExactly("0, NULL, NULL, new, NULL", "1, 3, 20, new, 60", "1, 2, 1, new, 2");
    }

    @ParameterizedTest
    @CsvSource({"InnoDB", "MyISAM", "MEMORY"})
    void aFailedWriteLeavesTheTableAsItWas(String storageEngine) {
        String table = table("(k int PRIMARY KEY) ENGINE = " + storageEngine, "450");
        List<String> tables = database.query("SHOW TABLES");

        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + numbers)
                .failsSaying("Duplicate entry");
        engine.assertQuery("INSERT OVERWRITE TABLE " + table + " SELECT least(id, 499) FROM " + numbers)
                .failsSaying("Duplicate entry");

        assertThat(database.query("SELECT * FROM " + table)).containsExactly("450");
        engine.assertQuery("INSERT OVERWRITE TABLE " + table + " SELECT id FROM " + numbers)
                .updates(500);
        assertThat(database.query("SELECT count(*) FROM " + table)).containsExactly("500");
        assertThat(database.query("SHOW TABLES")).isEqualTo(tables);
    }

    @Test
    void wideRowsFitASmallPacketOnAServerWithoutLoadData() {
        try (PrivateServer server = ServerKind.MYSQL.startPrivate()) {
            server.server().admin().execute("SET GLOBAL max_allowed_packet = 1048576, GLOBAL local_infile = OFF");
            TestDatabase small = server.createDatabase();
            small.execute("CREATE TABLE doc (s mediumtext)");
            engine.createCatalog("small", small, Map.of());
            String insert = "INSERT INTO small." + small.schema() + ".doc SELECT repeat('é', %d) FROM " + numbers
                    + " WHERE id <= 300";

            engine.assertQuery(insert.formatted(50_000)).updates(300);
            engine.assertQuery(insert.formatted(600_000)).failsSaying("Raise the server's max_allowed_packet");

            assertThat(small.query("SELECT count(*), sum(length(s)) FROM doc")).containsExactly("300, 30000000");
            engine.run("DROP CATALOG small");
        }
    }

    @ParameterizedTest
    @EnumSource
    void noFileIsSentEvenByAConnectionThatHasStreamedRows(Driver driver, @TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("rows.txt"), "-1\n");
        String table = table("(k int)");
        engine.use("one" + driver, database, driver.with(Map.of("connection_pool_max_size", "1")));
        engine.withoutPushdown(() -> engine.run("INSERT INTO " + table + " SELECT id FROM " + numbers));

        engine.assertQuery("CALL EXECUTE_STMT('one" + driver + "', \"LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE "
                        + table + "\")")
                .failure();

        assertThat(database.query("SELECT count(*), min(k) FROM " + table)).containsExactly("500, 1");
    }

    @Test
    void anUpdateReadsTheRowAsItWas() {
        String table = table("(a int, b int)", "1, 2");

        boolean refused = engine.answer("UPDATE " + table + " SET a = b, b = a").failure() != null;

        assertThat(database.query("SELECT * FROM " + table)).containsExactly(refused ? "1, 2" : "2, 1");
    }
}
