package dev.braid.clickhouse;

import dev.braid.testkit.engine.OnTwoDrivers;
import dev.braid.testkit.server.ServerKind;
import java.util.Map;

abstract class OnClickHouse extends OnTwoDrivers {
    static final Map<String, String> OLD_DRIVER =
            driverAt("plugin-clickhouse/target/old_drivers/clickhouse-jdbc-0.4.6-all.jar");

    OnClickHouse() {
        super(ServerKind.CLICKHOUSE, OLD_DRIVER);
    }

    /** Creates a table or a view under a new name, which it returns. */
    final String create(String kind, String definition) {
        String name = name();
        database.execute("CREATE " + kind + " " + name + " " + definition);
        return name;
    }

    /** A view whose column {@code id} holds the numbers below a count. */
    final String numbers(long count) {
        return create("VIEW", "AS SELECT toInt64(number) AS id FROM numbers(" + count + ")");
    }
}
