package dev.braid.db2;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.DbType;
import dev.braid.spi.Plugin;
import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.standin.ReportedType;
import dev.braid.testkit.standin.StandInChecks;
import dev.braid.testkit.standin.Vendor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** H2 in its Db2 mode stands in for the server. */
class Db2StandInIT extends StandInChecks {
    @Override
    protected Plugin plugin() {
        return new Db2Plugin();
    }

    @Override
    protected Vendor vendor() {
        Map<String, String> answers =
                Map.of(".*SYSCAT.TABLES.*", "SELECT -1 WHERE CAST(? AS VARCHAR) || CAST(? AS VARCHAR) > ''");
        return new Vendor("DB2", DbType.db2, answers, sql -> sql.replace("COUNT_BIG", "COUNT"), Map.of());
    }

    @Override
    protected List<ReportedType> types() {
        return Db2Samples.ALL;
    }

    @Override
    protected String url(int port) {
        return "jdbc:db2://127.0.0.1:" + port + "/sample";
    }

    @Test
    void limitsByFetchFirst() {
        query("SELECT C0 FROM T ORDER BY C0 LIMIT 1").returns("1").sends("FETCH FIRST 1 ROWS ONLY");
    }

    @Test
    void checksPaddedEqualityAgain() {
        query("SELECT C0 FROM T WHERE C3 = 'oak' LIMIT 1")
                .returns("1")
                .sends("= 'oak'")
                .doesNotSend("FETCH");
        query("SELECT count(*) FROM T WHERE C3 <> 'oak'").returns("3").doesNotSend("<>");
    }

    @Test
    void keepsTheDriverFromClosingResults() {
        assertThat(new Db2Connections().defaults())
                .containsEntry("allowNextOnExhaustedResultSet", "1")
                .containsEntry("resultSetHoldability", "1");
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("Db2", dialect());
    }
}
