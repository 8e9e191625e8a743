package dev.braid.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.TableName;
import dev.braid.spi.TableStatistics;
import dev.braid.spi.TableStatistics.ColumnStatistics;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.server.ServerKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogIT extends OnPostgresql {
    @Test
    void listsTheSchemasThatTheAccountMayUse() {
        database.execute("CREATE SCHEMA mine");
        ServerKind.POSTGRESQL.shared().asAdmin(database).execute("CREATE SCHEMA theirs");
        assertThat(engine.run("REFRESH CATALOG current").rows("SHOW DATABASES"))
                .contains("mine", "public")
                .doesNotContain("theirs", "pg_catalog");
    }

    @Test
    void statisticsAreThePlanners() throws SQLException {
        String table = create(
                "TABLE",
                "SELECT g AS id, NULLIF(g % 4 * 5, 0) AS few, DATE '2020-01-01' + g AS d FROM generate_series(1, 1000) g");
        try (Connection connection = database.connect()) {
            assertThat(PostgresqlStatistics.of(connection, new TableName("public", table)))
                    .isEqualTo(new TableStatistics(
                            1000,
                            Map.of(
                                    "id", new ColumnStatistics(1000, 0, "1", "1000"),
                                    "few", new ColumnStatistics(3, 0.25, "5", "15"),
                                    "d", new ColumnStatistics(1000, 0, "2020-01-02", "2022-09-27"))));
        }
    }

    @Test
    void aKeyDoesNotCoverInheritedRows() {
        String parent = table("id int PRIMARY KEY", "1");
        database.execute("CREATE TABLE child () INHERITS (" + parent + ")", "INSERT INTO child VALUES (1)");
        engine.assertQuery("SHOW KEYS FROM " + parent).returns();
    }

    @Test
    void aNotNullThatWasNeverCheckedIsNotBelieved() {
        String table = table("id int", "NULL");
        database.execute("ALTER TABLE " + table + " ADD CONSTRAINT later NOT NULL id NOT VALID");
        engine.assertQuery("SELECT count(*) FROM " + table + " WHERE id IS NULL")
                .returns("1");
    }

    @Test
    void aTypeNamedLikeABuiltInOneIsNotTakenForIt() {
        database.execute("CREATE TYPE public.date AS (a int)");
        engine.assertQuery("SELECT * FROM " + table("d public.date")).fails(ErrorCode.UNSUPPORTED_TYPE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "socketFactory=x",
                "SOCKETFACTORY=x",
                "socket%46actory=x",
                "sslfactory=x",
                "sslhostnameverifier=x",
                "loggerFile=x",
                "authenticationPluginClassName=x"
            })
    void propertiesThatLoadClassesOrWriteFilesAreRefused(String property) {
        engine.assertQuery(TestEngine.createCatalogSql(
                        name(), database.withUrl(database.url() + "?" + property), Map.of()))
                .fails(ErrorCode.INVALID_PROPERTY, "allow_unsafe_driver_properties");
    }
}
