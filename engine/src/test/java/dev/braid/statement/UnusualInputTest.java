package dev.braid.statement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.TestEngine;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large statements, DEFAULT, and columns whose names differ only in case. */
class UnusualInputTest {
    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @Test
    void anInsertTakesAHundredThousandRows() throws SQLException {
        engine.atSource("CREATE TABLE shop.t (id int, s varchar(9))");
        String rows =
                IntStream.range(0, 100_000).mapToObj(i -> "(-" + i + ", 's')").collect(Collectors.joining(", "));

        assertThat(engine.update("INSERT INTO t VALUES " + rows)).isEqualTo(100_000);
    }

    @ParameterizedTest
    @CsvSource({
        "'abs(', ')'",
        "'(SELECT ', ')'",
        "'CASE WHEN id = 1 THEN ', ' END'",
        "'id + ', ''",
        "'- ', ''",
        "'id UNION SELECT ', ''",
        "'~', ''"
    })
    void whateverNestsIsAnsweredOrRefusedAsTooDeep(String open, String close) throws SQLException {
        engine.atSource("CREATE TABLE shop.t (id int)", "INSERT INTO shop.t VALUES 1");
        for (int depth : new int[] {30, 99, 1200, 30_000}) {
            String sql = "SELECT " + open.replace("id UNION", "id FROM t UNION").repeat(depth) + "id"
                    + close.repeat(depth) + " FROM t";
            try {
                assertThat(engine.rows(sql)).hasSize(1);
            } catch (BraidException e) {
                assertThat(e.code()).as("%d deep: %s", depth, e.getMessage()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
                assertThat(depth).isGreaterThan(30);
            }
        }
    }

    @Test
    void defaultLeavesAColumnToTheSource() throws SQLException {
        engine.atSource("CREATE TABLE shop.t (id int, n int DEFAULT 7, s varchar(9))");

        engine.update("INSERT INTO t VALUES (1, DEFAULT, 'default'), (1 + 1, default, ?)", "b");

        assertThat(engine.rows("SELECT * FROM t ORDER BY id")).containsExactly("1|7|default", "2|7|b");
        engine.assertFails(
                "INSERT INTO t VALUES (3, DEFAULT, 'c'), (4, 4, 'd')", ErrorCode.NOT_SUPPORTED, "an INSERT of its own");
        engine.assertFails("INSERT INTO t (n) VALUES (DEFAULT)", ErrorCode.NOT_SUPPORTED, "not DEFAULT");
    }

    @Test
    void ofTwoColumnsThatDifferInCaseOnlyTheExactNameIsTaken() throws SQLException {
        engine.atSource(
                "CREATE TABLE shop.t (id int, \"Name\" int, \"name\" int)", "INSERT INTO shop.t VALUES (1, 2, 3)");

        assertThat(engine.rows("SELECT * FROM t")).containsExactly("1|2|3");
        assertThat(engine.rows("SELECT name, t.Name, ID FROM t")).containsExactly("3|2|1");
        assertThat(engine.rows("SELECT * EXCEPT (name) FROM t")).containsExactly("1|2");
        assertThat(
                        engine.rows(
                                "SELECT u.name, sum(t.Name), (SELECT u.name) FROM t JOIN t u ON t.Name < u.name GROUP BY u.name"))
                .containsExactly("3|2|3");
        engine.assertFails("SELECT NAME FROM t", ErrorCode.AMBIGUOUS_NAME, "NAME");
        engine.assertFails("SELECT t.NAME FROM t", ErrorCode.AMBIGUOUS_NAME, "NAME");
    }

    @Test
    void columnsWhoseLoweredNamesCollideFailOnlyTheQueriesThatUseThem() throws SQLException {
        engine.atSource(
                "CREATE TABLE shop.t (id int, \"Name\" int, \"name\" int)", "INSERT INTO shop.t VALUES (1, 2, 3)");
        engine.update("ALTER CATALOG h2 SET PROPERTIES ('lower_case_meta_names' = 'true')");

        assertThat(engine.rows("SELECT id FROM t")).containsExactly("1");
        for (String columns : List.of("*", "name", "Name", "t.name", "(SELECT name)", "max(NAME)")) {
            engine.assertFails("SELECT " + columns + " FROM t", ErrorCode.AMBIGUOUS_NAME, "ambiguous");
        }
    }
}
