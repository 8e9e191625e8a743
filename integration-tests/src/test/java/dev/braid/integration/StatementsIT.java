package dev.braid.integration;

import static dev.braid.spi.data.ErrorCode.CONSTRAINT_VIOLATED;
import static dev.braid.spi.data.ErrorCode.VALUE_OUT_OF_RANGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.FinishedStatement;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Braid's statements on real servers. Writes are checked with the server's own driver. */
@ParameterizedClass
@EnumSource(names = {"POSTGRESQL", "MYSQL"})
class StatementsIT {
    private static final List<FinishedStatement> HEARD = new CopyOnWriteArrayList<>();

    @AutoClose
    private static final TestEngine ENGINE =
            TestEngine.on(TestHome.ofCheckout(), builder -> builder.listener(HEARD::add));

    private final ServerKind kind;
    private TestDatabase database;

    StatementsIT(ServerKind kind) {
        this.kind = kind;
    }

    @BeforeEach
    void createCatalog() {
        database = kind.createDatabase();
        database.execute(
                "CREATE TABLE box(w int PRIMARY KEY, h int)",
                "INSERT INTO box VALUES (4500, 1)",
                "CREATE TABLE n(id int)",
                IntStream.rangeClosed(1, 5000)
                        .mapToObj(id -> "(" + id + ")")
                        .collect(Collectors.joining(",", "INSERT INTO n VALUES ", "")));
        ENGINE.use("c", database);
    }

    @AfterEach
    void dropCatalog() {
        ENGINE.run("DROP CATALOG c");
        database.close();
    }

    @Test
    void theStatementsOfTheDorisGuideRunAsWritten() {
        String name = database.schema();
        ENGINE.run("SWITCH c;", "USE " + name + ";", "REFRESH c", "set enable_odbc_transcation = true; ");
        ENGINE.run("SET NAMES utf8mb4", "REFRESH CATALOG c PROPERTIES(\"invalid_cache\" = \"true\");");

        assertThat(ENGINE.rows("SHOW DATABASES FROM c;")).contains(name).isEqualTo(ENGINE.rows("SHOW DATABASES;"));
        Stream.of("SHOW TABLES FROM c." + name, "SHOW TABLES FROM " + name, "SHOW TABLES;")
                .forEach(sql -> ENGINE.assertQuery(sql).returns("box", "n"));
        ENGINE.run("CALL EXECUTE_STMT(\"c\", \"create table " + name + ".tbl2 (k1 int, k3 varchar(9))\");");
        ENGINE.assertQuery("insert into c." + name + ".tbl2 values(1001, \"doris\");")
                .updates(1);
        ENGINE.assertQuery("insert into c." + name + ".tbl2 select * from tbl2;")
                .updates(1);
        ENGINE.assertQuery("select * from c." + name + ".tbl2 where k1 > 1000 and k3 ='doris' limit 1")
                .returns("1001, doris");
        ENGINE.assertQuery("select count(k3) from tbl2 where k3 = \"DORIS\";").returns("0");
        ENGINE.assertQuery("CALL EXECUTE_STMT(\"c\", \"delete from tbl2 where k1 = 1001\");")
                .updates(2);
    }

    @Test
    void showCreateTableGivesBraidsTypes() {
        ENGINE.assertQuery("SHOW CREATE TABLE box").returns("""
                box, CREATE TABLE `box` (
                  `w` INT NOT NULL,
                  `h` INT,
                  PRIMARY KEY (`w`)
                )""");
    }

    @Test
    void valuesGoToTheListedColumns() {
        ENGINE.run("INSERT INTO box(h, w) VALUES (20, 3)", "INSERT INTO box(h, w) SELECT 21, id FROM n WHERE id = 4");

        assertThat(database.query("SELECT w, h FROM box ORDER BY w")).containsExactly("3, 20", "4, 21", "4500, 1");
    }

    @Test
    void omittedColumnsGetTheirDefaultsSequencesAndGeneratedValues() {
        database.execute(
                "CREATE TABLE job(id serial, n int, state varchar(9) DEFAULT 'new', twice int GENERATED ALWAYS AS (n * 2) STORED)");

        ENGINE.run("INSERT INTO job(n) VALUES (6)", "INSERT INTO job(n) SELECT id FROM n ORDER BY id");

        assertThat(database.query("SELECT * FROM job WHERE id < 3 ORDER BY id"))
                .containsExactly("1, 6, new, 12", "2, 1, new, 2");
    }

    @Test
    void aFailedWriteLeavesTheDatabaseAsItWas() {
        ENGINE.assertQuery("INSERT INTO box(w) SELECT id FROM n ORDER BY id").fails(CONSTRAINT_VIOLATED);
        ENGINE.assertQuery("INSERT OVERWRITE TABLE box(w) SELECT id % 4000 FROM n")
                .fails(CONSTRAINT_VIOLATED);
        ENGINE.assertQuery("CREATE TABLE copy AS SELECT CAST(id AS TINYINT) AS a FROM n")
                .fails(VALUE_OUT_OF_RANGE);

        assertThat(database.query("SELECT w FROM box")).containsExactly("4500");
        assertThat(tables()).containsExactly("box", "n");
    }

    @Test
    void aCreatedTableHoldsEachTypeExactly() {
        String values = """
                SELECT CAST(-128 AS TINYINT) a, 9223372036854775807 b, 12345678901234567890.123456789 c, 1e-300 d,
                    DATE '1582-10-09' e, CAST('2021-03-28 02:20:00.000123' AS DATETIME(6)) f, 'it''s \\\\ 😀 ' `g h`""";

        ENGINE.assertQuery("CREATE TABLE `new table` AS " + values).updates(1);

        assertThat(ENGINE.rows("SELECT * FROM `new table`")).isEqualTo(ENGINE.rows(values));
        ENGINE.run("DROP TABLE `new table`");
        assertThat(tables()).containsExactly("box", "n");
    }

    @Test
    void updateDeleteAndOverwriteChangeJustTheirRows() {
        ENGINE.assertQuery("UPDATE n SET id = id + 10000 WHERE id <= ?", 2).updates(2);
        ENGINE.assertQuery("DELETE FROM n WHERE id < 10000").updates(4998);
        ENGINE.assertQuery("INSERT OVERWRITE TABLE box SELECT id, w FROM n, box")
                .updates(2);

        assertThat(database.query("SELECT w, h FROM box ORDER BY w")).containsExactly("10001, 4500", "10002, 4500");
    }

    @Test
    void anUpdateDoesNotLetTheSourceCutOffSpaces() {
        database.execute(
                "CREATE TABLE word(id int, a varchar(4), b varchar(9))",
                "INSERT INTO word VALUES (1, 'oak', 'beech'), (2, 'é', 'elm   ')");

        ENGINE.assertQuery("UPDATE word SET a = concat(a, '  ')").fails(VALUE_OUT_OF_RANGE, "'oak  '");
        ENGINE.assertQuery("UPDATE word SET a = b WHERE id = 2").fails(VALUE_OUT_OF_RANGE, "'elm   '");
        ENGINE.assertQuery("UPDATE word SET a = concat(a, '   ') WHERE id = 2").updates(1);

        assertThat(database.query("SELECT a FROM word ORDER BY id")).containsExactly("oak", "é   ");
    }

    @Test
    void aDeleteThatTheSourceCannotRunExactlyIsRefused() {
        ENGINE.assertQuery("DELETE FROM n WHERE money_format(id) = '1.00'")
                .fails(ErrorCode.NOT_SUPPORTED, "money_format");

        assertThat(database.query("SELECT count(*) FROM n")).containsExactly("5000");
    }

    @Test
    void aPassedThroughQueryCannotWrite() {
        ENGINE.assertQuery("SELECT a + 1 FROM query('catalog' = 'c', 'query' = 'SELECT max(id) AS a FROM n')")
                .returns("5001");
        ENGINE.assertQuery("SELECT * FROM query('catalog' = 'c', 'query' = 'DELETE FROM n')")
                .failure();
        ENGINE.assertQuery(
                        "SELECT * FROM query('catalog' = 'c', 'query' = 'WITH d AS (DELETE FROM n RETURNING id) SELECT * FROM d')")
                .failure();

        assertThat(database.query("SELECT count(*) FROM n")).containsExactly("5000");
    }

    @Test
    void whatExecuteStmtSetsOnItsConnectionReachesNoOtherStatement() {
        boolean mysql = kind == ServerKind.MYSQL;
        ENGINE.run("ALTER CATALOG c SET PROPERTIES ('connection_pool_max_size' = '1')");
        String zone = "SELECT * FROM query('catalog' = 'c', 'query' = \"SELECT "
                + (mysql ? "@@time_zone" : "current_setting('timezone')") + " AS z\")";
        List<String> before = ENGINE.rows(zone);

        ENGINE.assertQuery(
                        "CALL EXECUTE_STMT('c', ?)", mysql ? "SET time_zone = '+09:00'" : "SET timezone = 'Asia/Tokyo'")
                .updates(0);

        assertThat(ENGINE.rows(zone)).isEqualTo(before);
    }

    @Test
    void analyzeCountsExactly() {
        ENGINE.run("ANALYZE TABLE n");

        ENGINE.assertQuery("SHOW COLUMN STATS n").returns("id, 5000, 5000, 0, 1, 5000");
    }

    @Test
    void namesThatCollideFailNoListing() {
        String quote = kind == ServerKind.MYSQL ? "`" : "\"";
        database.execute("CREATE TABLE " + quote + "Box" + quote + "(a int)");
        String columns = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = ?";
        ENGINE.assertQuery(columns, database.schema()).returnsInAnyOrder("Box, a", "box, w", "box, h", "n, id");

        ENGINE.run("ALTER CATALOG c SET PROPERTIES ('lower_case_meta_names' = 'true')");

        ENGINE.assertQuery(columns, database.schema()).returns("n, id");
        Stream.of("DROP TABLE box", "DROP TABLE IF EXISTS box", "DELETE FROM box", "CREATE TABLE box AS SELECT 1 AS a")
                .forEach(sql -> ENGINE.assertQuery(sql).fails(ErrorCode.AMBIGUOUS_NAME));
    }

    @Test
    void aPasswordShowsNowhere() {
        String marker = "marker-7Qx";
        List<String> shown = new ArrayList<>();

        ENGINE.run("ALTER CATALOG c SET PROPERTIES ('password' = '%2$s', 'jdbc_url' = '%s?password=%s')"
                .formatted(database.url(), marker));
        Stream.of("SHOW CATALOGS", "SHOW CREATE CATALOG c", "SHOW PLUGINS", "SHOW VARIABLES")
                .map(ENGINE::rows)
                .forEach(shown::addAll);
        for (String sql :
                List.of("EXPLAIN SELECT * FROM n", "ALTER CATALOG c SET PROPERTIES ('test_connection' = 'true')")) {
            StringWriter trace = new StringWriter();
            ENGINE.assertQuery(sql).fails(ErrorCode.LOGIN_FAILED).failure().printStackTrace(new PrintWriter(trace));
            shown.add(trace.toString());
        }
        HEARD.forEach(statement -> shown.add(statement.toString()));

        assertThat(shown).noneMatch(text -> text.contains(marker));
    }

    private List<String> tables() {
        return database.query("SELECT table_name FROM information_schema.tables WHERE table_schema = '"
                + database.schema() + "' ORDER BY 1");
    }
}
