package dev.braid.mysql;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MySqlConformanceIT extends PluginConformance {
    @Override
    protected TestDatabase createDatabase() {
        return ServerKind.MYSQL.createDatabase();
    }

    @Override
    protected List<String> nativeSetup() {
        return MySqlSamples.LENIENT;
    }

    @Override
    protected List<TypeSample> samples() {
        return MySqlSamples.and(
                TypeSample.of("varchar(20) COLLATE utf8mb4_0900_bin", "VARCHAR(20)")
                        .value("'k '", "k "),
                TypeSample.of("json", "STRING")
                        .value("'{\"a\":\"😀\"}'", "{\"a\": \"😀\"}")
                        .refusing("'{'"));
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("MySQL", source().dialect());
    }
}
