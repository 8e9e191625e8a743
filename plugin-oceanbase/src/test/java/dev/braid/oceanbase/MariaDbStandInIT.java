package dev.braid.oceanbase;

import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A real MariaDB stands in for OceanBase. MySQL 8 and later cannot: they refuse the packets of OceanBase's driver. */
class MariaDbStandInIT extends MySqlModeChecks {
    private TestDatabase mysql;

    @Override
    protected TestDatabase createDatabase() {
        mysql = ServerKind.MARIADB.createDatabase();
        return mysql.withUrl(mysql.url().replace("jdbc:mysql:", "jdbc:oceanbase:"));
    }

    @AfterAll
    void dropDatabase() {
        if (mysql != null) {
            mysql.close();
        }
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("OceanBase, MySQL mode", source().dialect());
    }
}
