package dev.braid.testkit.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServersIT {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL", "CLICKHOUSE"})
    void eachTestGetsADatabaseOfItsOwn(ServerKind kind) {
        String create = "CREATE TABLE t (n INT)" + (kind == ServerKind.CLICKHOUSE ? " ENGINE = Memory" : "");
        TestDatabase dropped;
        try (TestDatabase first = kind.createDatabase();
                TestDatabase second = kind.createDatabase()) {
            first.execute(create, "INSERT INTO t VALUES (1)");
            second.execute(create, "INSERT INTO t VALUES (2)");

            assertThat(first.query("SELECT n, NULL FROM t")).containsExactly("1, NULL");
            assertThat(second.query("SELECT n FROM t")).containsExactly("2");
            dropped = kind.shared().asAdmin(first);
        }
        assertThatThrownBy(() -> dropped.query("SELECT n FROM t")).hasCauseInstanceOf(SQLException.class);
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "TRINO", "PRESTO"})
    void soItDoesOnTheOtherServers(ServerKind kind) {
        eachTestGetsADatabaseOfItsOwn(kind);
    }

    @Test
    void postgresqlCollatesAsPeopleDo() {
        assertThat(ServerKind.POSTGRESQL.shared().admin().query("SELECT 'a' < 'B'"))
                .containsExactly("t");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MYSQL"})
    void aWrongPasswordIsRefused(ServerKind kind) {
        try (TestDatabase database = kind.createDatabase()) {
            assertThatThrownBy(() -> database.as(database.user(), "wrong").connect())
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).startsWith("28"));
        }
    }

    @Test
    void aPrivateServerKeepsItsDataThroughACrashAndAStop() {
        try (PrivateServer server = ServerKind.POSTGRESQL.startPrivate()) {
            TestDatabase database = server.createDatabase();
            database.execute("CREATE TABLE t AS SELECT 1");
            for (Runnable end : List.<Runnable>of(server::kill, server::stop)) {
                end.run();
                assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
                server.restart();
                assertThat(database.query("SELECT * FROM t")).containsExactly("1");
            }
        }
    }
}
