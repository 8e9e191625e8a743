package dev.braid.hana;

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

/** H2 stands in for the server. Druid has no grammar of HANA's own, so that of Oracle reads the statements. */
class HanaStandInIT extends StandInChecks {
    @Override
    protected Plugin plugin() {
        return new HanaPlugin();
    }

    @Override
    protected Vendor vendor() {
        Map<String, String> answers =
                Map.of(".*SYS.M_TABLES.*", "SELECT 5 WHERE CAST(? AS VARCHAR) || CAST(? AS VARCHAR) > ''");
        return new Vendor(
                "Regular", DbType.oracle, answers, sql -> sql.replace("AS TIMESTAMP)", "AS TIMESTAMP(7))"), Map.of());
    }

    @Override
    protected List<ReportedType> types() {
        return HanaSamples.ALL;
    }

    @Override
    protected String url(int port) {
        return "jdbc:sap://127.0.0.1:" + port + "/TEST";
    }

    @Test
    void listsCalculationViews() {
        HanaMetadata metadata = new HanaMetadata();
        assertThat(List.of("CALC VIEW", "OLAP VIEW", "JOIN VIEW", "HIERARCHY VIEW"))
                .allMatch(metadata::isTableType);
        assertThat(List.of("SYS", "_SYS_REPO", "_SYS_BIC", "SALES"))
                .filteredOn(metadata::isSystemDatabase)
                .containsExactly("SYS", "_SYS_REPO");
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("HANA", dialect());
    }
}
