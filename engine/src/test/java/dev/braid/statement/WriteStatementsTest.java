package dev.braid.statement;

import static dev.braid.spi.data.ErrorCode.ALREADY_EXISTS;
import static dev.braid.spi.data.ErrorCode.COLUMN_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.CONSTRAINT_VIOLATED;
import static dev.braid.spi.data.ErrorCode.INVALID_STATEMENT;
import static dev.braid.spi.data.ErrorCode.TABLE_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.VALUE_OUT_OF_RANGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import dev.braid.Script;
import dev.braid.TestEngine;
import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteStatementsTest {
    private static final String BOXES = "SELECT w || 'x' || h FROM shop.box ORDER BY w";

    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @BeforeEach
    void createTables() throws SQLException {
        engine.atSource(
                "CREATE TABLE shop.box(w int PRIMARY KEY, h int DEFAULT 7)",
                "INSERT INTO shop.box VALUES (4500, 1)",
                "CREATE TABLE hr.n AS SELECT CAST(\"X\" AS int) AS id FROM system_range(1, 5000)");
    }

    @Test
    void valuesGoToTheListedColumnsAndOthersGetTheirDefaults() throws SQLException {
        assertThat(engine.update("INSERT INTO box(h, W) VALUES (20, 3), (?, ?)", 21, 4))
                .isEqualTo(2);
        assertThat(engine.update("INSERT INTO box(w) (SELECT id FROM hr.n WHERE id = 5)"))
                .isEqualTo(1);

        assertThat(engine.fromSource(BOXES)).containsExactly("3x20", "4x21", "5x7", "4500x1");
    }

    @Test
    void aColumnListMustMatchTheTableAndTheRows() {
        engine.assertFails("INSERT INTO box(w, d) VALUES (1, 2)", COLUMN_NOT_FOUND, "'d'");
        engine.assertFails("INSERT INTO box(w, W) VALUES (1, 2)", INVALID_STATEMENT, "twice");
        engine.assertFails("INSERT INTO box SELECT id FROM hr.n", INVALID_STATEMENT, "2 columns", "gives 1");
    }

    @Test
    void aFailedInsertLeavesTheTableAsItWas() throws SQLException {
        engine.assertFails("INSERT INTO box(w) SELECT id FROM hr.n ORDER BY id", CONSTRAINT_VIOLATED);

        assertThat(engine.fromSource(BOXES)).containsExactly("4500x1");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("box");
    }

    @Test
    void withoutTransactionsAFailedInsertSaysThatRowsRemain() throws SQLException {
        engine.update("SET enable_odbc_transcation = false");

        engine.assertFails("INSERT INTO box(w) SELECT id FROM hr.n ORDER BY id", ErrorCode.PARTIAL_WRITE);

        assertThat(engine.fromSource(BOXES)).hasSizeGreaterThan(1);
    }

    @Test
    void anOverwriteReplacesAllRowsOrNone() throws SQLException {
        engine.assertFails("INSERT OVERWRITE TABLE box VALUES (1, 1), (1, 2)", CONSTRAINT_VIOLATED);
        assertThat(engine.fromSource(BOXES)).containsExactly("4500x1");

        assertThat(engine.update("INSERT OVERWRITE TABLE box SELECT w + 1, h FROM box"))
                .isEqualTo(1);
        assertThat(engine.fromSource(BOXES)).containsExactly("4501x1");
    }

    @Test
    void partitionsAreRefusedWhereThePluginCannotReplaceThem() throws SQLException {
        engine.assertFails("INSERT OVERWRITE TABLE box PARTITION (p1) VALUES (1, 1)", ErrorCode.NOT_SUPPORTED);

        assertThat(engine.fromSource(BOXES)).containsExactly("4500x1");
    }

    @Test
    void aWriteOverridesOnlyItsPluginsProperties() {
        List<Map<String, String>> seen = new CopyOnWriteArrayList<>();
        engine.restart(
                Braid.builder(),
                dialect -> dialect.with(new Writes() {
                    @Override
                    public RowSink open(Connection connection, WriteRequest request) throws SQLException {
                        seen.add(request.options());
                        return Writes.super.open(connection, request);
                    }
                }));

        engine.update("INSERT INTO h2.shop.box (w) PROPERTIES ('Load_Label' = 'night') VALUES (1)");
        engine.assertFails(
                "INSERT INTO h2.shop.box PROPERTIES ('load_lable' = 'x') VALUES (2, 2)",
                ErrorCode.INVALID_PROPERTY,
                "'load_label'");

        assertThat(seen).containsExactly(Map.of("load_label", "night"));
    }

    @Test
    void createTableAsCopiesNamesTypesAndRows() {
        assertThat(engine.update("CREATE TABLE copy AS SELECT w, CAST(h AS DECIMAL(5,2)) AS `it's` FROM box"))
                .isEqualTo(1);

        assertThat(engine.rows("SELECT w, `it's` FROM copy")).containsExactly("4500|1.00");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("box", "copy");
    }

    @Test
    void createTableAsNeverTouchesATableThatExists() throws SQLException {
        engine.assertFails("CREATE TABLE box AS SELECT 1 AS a", ALREADY_EXISTS, "h2.shop.box");

        assertThat(engine.update("CREATE TABLE IF NOT EXISTS box AS SELECT 1 AS a"))
                .isZero();
        assertThat(engine.fromSource(BOXES)).containsExactly("4500x1");
    }

    @Test
    void aFailedCreateTableAsLeavesNoTable() throws SQLException {
        engine.assertFails("CREATE TABLE copy AS SELECT CAST(id AS TINYINT) AS a FROM hr.n", VALUE_OUT_OF_RANGE);
        engine.assertFails("CREATE TABLE copy AS SELECT w, w FROM box", ErrorCode.AMBIGUOUS_NAME, "alias");
        engine.assertFails("CREATE TABLE copy (a) AS SELECT w, h FROM box", INVALID_STATEMENT);

        assertThat(engine.fromSource("SELECT table_name FROM information_schema.tables WHERE table_schema = 'shop'"))
                .containsExactly("box");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("box");
    }

    @Test
    void dropTableDropsOnce() {
        engine.update("DROP TABLE box");
        engine.update("DROP TABLE IF EXISTS box");

        engine.assertFails("DROP TABLE box", TABLE_NOT_FOUND);
        assertThat(engine.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void updateAndDeleteRunAtTheSource() throws SQLException {
        assertThat(engine.update("UPDATE box SET h = ? WHERE w = 4500", 9)).isEqualTo(1);
        assertThat(engine.update("DELETE FROM hr.n WHERE id > 2")).isEqualTo(4998);

        assertThat(engine.fromSource(BOXES)).containsExactly("4500x9");
    }

    @Test
    void executeStmtCountsRowsAndDropsStaleMetadata() {
        assertThat(engine.rows("SHOW TABLES")).containsExactly("box");

        engine.update("CALL EXECUTE_STMT(\"h2\", \"create table shop.made(k int)\")");

        assertThat(engine.update("CALL execute_stmt(?, ?)", "h2", "insert into shop.made values (1), (2)"))
                .isEqualTo(2);
        assertThat(engine.rows("SHOW TABLES")).containsExactly("box", "made");
    }

    @Test
    void queryPassesASelectThrough() {
        assertThat(engine.rows(
                        "SELECT s FROM query('catalog' = 'h2', 'query' = 'SELECT w || '';'' AS s FROM shop.box; ')"))
                .containsExactly("4500;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO box VALUES (1, 1)",
                "INSERT OVERWRITE TABLE box SELECT id, id FROM hr.n WHERE id = 1",
                "UPDATE box SET h = 2",
                "DELETE FROM box",
                "CREATE TABLE copy AS SELECT w FROM box"
            })
    void explainShowsAWriteAndOnlyExplainAnalyzeRunsIt(String write) throws SQLException {
        assertThat(engine.rows("EXPLAIN " + write)).isNotEmpty().noneMatch(line -> line.startsWith("TOTAL"));
        assertThat(engine.fromSource(BOXES)).containsExactly("4500x1");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("box");

        assertThat(engine.rows("EXPLAIN ANALYZE " + write))
                .last()
                .asString()
                .matches("TOTAL: 1 row (written|changed) in \\d+ ms");
    }

    @Test
    void explainShowsTheSourcesSqlAndExplainAnalyzeItsRows() {
        assertThat(engine.rows("EXPLAIN SELECT id FROM hr.n WHERE id < 4"))
                .anyMatch(line -> line.matches(".*QUERY: SELECT .* < 4.*"));
        assertThat(engine.rows("EXPLAIN ANALYZE SELECT id FROM hr.n WHERE id < 4"))
                .last()
                .asString()
                .startsWith("TOTAL: 3 rows returned");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO box VALUES (1, 1)",
                "INSERT OVERWRITE TABLE box VALUES (1, 1)",
                "EXPLAIN ANALYZE DELETE FROM box",
                "UPDATE box SET h = 2",
                "DROP TABLE box",
                "CREATE TABLE copy AS SELECT 1 AS a",
                "CALL EXECUTE_STMT('h2', 'DELETE FROM shop.box')"
            })
    void aReadOnlyCatalogRefusesEveryWrite(String sql) {
        engine.update("ALTER CATALOG h2 SET PROPERTIES ('read_only' = 'true')");

        engine.assertFails(sql, ErrorCode.READ_ONLY, "read_only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 a; DELETE FROM shop.box; COMMIT",
                "SELECT '\\' a; DELETE FROM shop.box; COMMIT; --'",
                "SELECT $$'$$ a; DELETE FROM shop.box; COMMIT; SELECT $$'$$",
                "SELECT 1 a // '\n; DELETE FROM shop.box; COMMIT; // '"
            })
    void aPassedThroughQueryCannotCarryASecondStatement(String text) throws SQLException {
        engine.assertFails(
                "SELECT * FROM query('catalog' = 'h2', 'query' = " + Script.quoteText(text) + ")",
                INVALID_STATEMENT,
                "one statement");

        assertThat(engine.fromSource(BOXES)).containsExactly("4500x1");
    }

    @Test
    void systemTablesCannotBeWritten() {
        engine.assertFails("DELETE FROM information_schema.tables", ErrorCode.READ_ONLY, "information_schema");
    }
}
