package dev.braid.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.DbType;
import dev.braid.spi.Plugin;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.standin.ReportedType;
import dev.braid.testkit.standin.StandInChecks;
import dev.braid.testkit.standin.Vendor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** H2 in its Oracle mode stands in for the server. */
class OracleStandInIT extends StandInChecks {
    @Override
    protected Plugin plugin() {
        return new OraclePlugin();
    }

    @Override
    protected Vendor vendor() {
        return new Vendor(
                "Oracle",
                DbType.oracle,
                Map.of(
                        "ALTER SESSION .*", "SET @ignored = 0",
                        ".*NLS_DATABASE_PARAMETERS.*", "SELECT 'AL32UTF8'",
                        ".*(ALL_TAB_COLS|ALL_TABLES).*",
                                "SELECT 1 WHERE CAST(? AS VARCHAR) || CAST(? AS VARCHAR) IS NULL"),
                sql -> sql,
                Map.of("getDatabaseProductName", "Oracle", "getDatabaseMajorVersion", 19));
    }

    @Override
    protected List<ReportedType> types() {
        return OracleSamples.ALL;
    }

    @Override
    protected String url(int port) {
        return "jdbc:oracle:thin:@127.0.0.1:" + port + ":free";
    }

    @Test
    void pushesNvl() {
        query("SELECT C0 FROM T WHERE nvl(C1, 0) = 0")
                .returns("4")
                .sends("NVL(")
                .fetches(1);
    }

    @Test
    void keepsAnEmptyStringApartFromNull() {
        query("SELECT count(*) FROM T WHERE C3 <> ''").returns("4").doesNotSend("''");
        query("SELECT nvl(C3, '') IS NULL FROM T WHERE C0 = 4").returns("false");
        query("UPDATE T SET C3 = ''").fails(ErrorCode.VALUE_OUT_OF_RANGE, "empty string as NULL");
    }

    @Test
    void sendsListsOfAtMostAThousand() {
        String ids = IntStream.rangeClosed(1, 2500).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        query("SELECT count(*) FROM T WHERE C0 IN (" + ids + ")")
                .returns("5")
                .fetches(1)
                .sends("1000) OR ", "2000) OR ");
    }

    @Test
    void limitsByRownumBeforeRelease12() throws SQLException {
        query("SELECT C0 FROM T ORDER BY C0 LIMIT 1 OFFSET 1")
                .returns("2")
                .sends("OFFSET 1 ROWS FETCH FIRST 1 ROWS ONLY");
        OracleSyntax old = new OracleSyntax(new OracleServer(112, StandardCharsets.UTF_8));
        String limited = old.limit("SELECT a FROM t ORDER BY a", true, 0, 3);
        assertThat(limited).isEqualTo("SELECT * FROM (SELECT a FROM t ORDER BY a) WHERE ROWNUM <= 3");
        server().parse(limited);
        assertThat(old.limit("SELECT a FROM t ORDER BY a", true, 1, 3)).isNull();
    }

    @Test
    void spellsOnlyTextThatTheDatabaseHas() {
        OracleSyntax western = new OracleSyntax(new OracleServer(190, StandardCharsets.ISO_8859_1));
        assertThat(western.text("größe's")).isEqualTo("'größe''s'");
        assertThat(western.text("名字")).isNull();
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("Oracle", dialect());
    }
}
