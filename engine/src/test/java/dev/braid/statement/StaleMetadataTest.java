package dev.braid.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Column;
import dev.braid.Result;
import dev.braid.TestEngine;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables change behind Braid's back, after it has cached them. */
class StaleMetadataTest {
    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @BeforeEach
    void cacheATable() throws SQLException {
        engine.atSource("CREATE TABLE shop.t(a int, b decimal(6,1))", "INSERT INTO shop.t VALUES (1, 2.5)");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("t");
        assertThat(engine.rows("SELECT * FROM t")).containsExactly("1|2.5");
    }

    @Test
    void aNewTableOrDatabaseIsFound() throws SQLException {
        engine.atSource("CREATE TABLE shop.u(a int)", "CREATE SCHEMA fresh", "CREATE TABLE fresh.v(a int)");

        assertThat(engine.rows("SELECT * FROM u")).isEmpty();
        assertThat(engine.rows("SELECT * FROM fresh.v")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t(c) VALUES (4)",
                "INSERT INTO t VALUES (1, 1, 4)",
                "UPDATE t SET c = 4",
                "ANALYZE TABLE t(c)"
            })
    void aCommandFindsANewColumn(String sql) throws SQLException {
        engine.atSource("ALTER TABLE shop.t ADD c int DEFAULT 4");

        engine.update(sql);

        assertThat(engine.rows("SELECT DISTINCT c FROM t")).containsExactly("4");
    }

    @Test
    void aQueryFindsANewColumn() throws SQLException {
        engine.atSource("ALTER TABLE shop.t ADD c int DEFAULT 3");

        assertThat(engine.rows("SELECT c FROM t")).containsExactly("3");
    }

    @Test
    void aDroppedColumnLeavesTheResult() throws SQLException {
        engine.atSource("ALTER TABLE shop.t DROP COLUMN a");

        try (Result result = engine.session().execute("SELECT * FROM t")) {
            assertThat(result.columns()).extracting(Column::name).containsExactly("b");
            assertThat(TestEngine.rows(result)).containsExactly("2.5");
        }
    }

    @Test
    void aWidenedColumnKeepsEveryDigit() throws SQLException {
        engine.atSource("ALTER TABLE shop.t ALTER COLUMN b decimal(9,3)", "UPDATE shop.t SET b = 2.567");

        assertThat(engine.rows("SELECT b FROM t")).containsExactly("2.567");
    }

    @Test
    void aNarrowedColumnRoundsNothing() throws SQLException {
        engine.atSource("ALTER TABLE shop.t ALTER COLUMN b decimal(6,0)");

        engine.assertFails("INSERT INTO t VALUES (2, 0.5)", ErrorCode.VALUE_OUT_OF_RANGE);
    }

    @Test
    void aDroppedTableIsNotFound() throws SQLException {
        engine.atSource("DROP TABLE shop.t");

        engine.assertFails("SELECT * FROM t", ErrorCode.TABLE_NOT_FOUND);
    }
}
