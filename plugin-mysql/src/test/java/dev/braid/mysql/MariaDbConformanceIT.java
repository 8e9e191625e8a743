package dev.braid.mysql;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("long")
class MariaDbConformanceIT extends PluginConformance {
    private static final String UUID = "123e4567-e89b-12d3-a456-426614174000";

    @Override
    protected TestDatabase createDatabase() {
        return ServerKind.MARIADB.createDatabase();
    }

    @Override
    protected List<String> nativeSetup() {
        return MySqlSamples.LENIENT;
    }

    @Override
    protected List<TypeSample> samples() {
        return MySqlSamples.and(
                TypeSample.of("varchar(20) COLLATE utf8mb4_nopad_bin", "VARCHAR(20)")
                        .value("'k '", "k "),
                TypeSample.of("json", "STRING")
                        .value("'{\"a\":1}'", "{\"a\":1}")
                        .refusing("'{'"),
                TypeSample.of("uuid", "STRING").value("'" + UUID + "'", UUID).refusing("'one'"),
                TypeSample.of("inet6", "STRING").value("'2001:db8::1'", "2001:db8::1"));
    }
}
