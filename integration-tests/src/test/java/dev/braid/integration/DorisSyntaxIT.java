package dev.braid.integration;

import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each {@code CREATE CATALOG} of the Doris and SelectDB manuals, with a socket of the test's own for its address. The
 * home has no drivers, so a statement that is accepted in every other way fails on the name of its driver's file.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DorisSyntaxIT {
    @AutoClose
    private final ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

    @AutoClose
    private final TestEngine engine =
            TestEngine.on(TestHome.empty().withPlugin(TestHome.checkout().resolve("plugins")));

    DorisSyntaxIT() throws IOException {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    jdbc:mysql://%s/demo                              | mysql-connector-java-5.1.49.jar | com.mysql.jdbc.Driver
                    jdbc:mysql://%s/demo                              | mysql-connector-java-8.0.25.jar | com.mysql.cj.jdbc.Driver
                    jdbc:mysql://%s?useSSL=false                      | mysql-connector-java-8.0.25.jar | com.mysql.cj.jdbc.Driver
                    jdbc:mysql://%s/a?zeroDateTimeBehavior=convertToNull&socketTimeout=30000 | mysql-connector-java-8.0.25.jar | com.mysql.cj.jdbc.Driver
                    jdbc:postgresql://%s/demo                         | postgresql-42.5.1.jar           | org.postgresql.Driver
                    jdbc:oracle:thin:@%s:sid                          | ojdbc8.jar                      | oracle.jdbc.driver.OracleDriver
                    jdbc:sqlserver://%s;DataBaseName=a;encrypt=false  | mssql-jdbc-11.2.3.jre8.jar      | com.microsoft.sqlserver.jdbc.SQLServerDriver
                    jdbc:clickhouse://%s/demo                         | clickhouse-jdbc-0.4.2-all.jar   | com.clickhouse.jdbc.ClickHouseDriver
                    jdbc:clickhouse://%s/db?ssl=true                  | clickhouse-jdbc-0.4.6-all.jar   | com.clickhouse.jdbc.ClickHouseDriver
                    jdbc:sap://%s/TEST                                | ngdbc.jar                       | com.sap.db.jdbc.Driver
                    jdbc:trino://%s/hive                              | trino-jdbc-389.jar              | io.trino.jdbc.TrinoDriver
                    jdbc:presto://%s/hive                             | presto-jdbc-0.280.jar           | com.facebook.presto.jdbc.PrestoDriver
                    jdbc:oceanbase://%s/demo                          | oceanbase-client-2.4.2.jar      | com.oceanbase.jdbc.Driver
                    jdbc:db2://%s/a:allowNextOnExhaustedResultSet=1;resultSetHoldability=1 | jcc-11.5.8.0.jar | com.ibm.db2.jcc.DB2Driver
                    """)
    void aCatalogOfEachSourceLacksOnlyItsDriver(String url, String jar, String driverClass) {
        assertLacksOnlyItsDriver(url, jar, driverClass, "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"checksum\" = \"fdf55dcef04b09f2eaf42b75e61ccc9a\"",
                "\"only_specified_database\" = \"true\", \"include_database_list\" = \"a,b\", \"exclude_database_list\" = \"b\"",
                "\"only_specified_database\" = \"false\", \"include_database_list\" = \"\", \"exclude_database_list\" = \"\"",
                "\"lower_case_table_names\" = \"true\", \"test_connection\" = \"false\"",
                "\"meta_names_mapping\" = \"{\\\"databases\\\":[{\\\"remoteDatabase\\\":\\\"A\\\",\\\"mapping\\\":\\\"a_1\\\"}]}\"",
                "\"lower_case_meta_names\" = \"true\", \"meta_names_mapping\" = '{\"databases\":[{\"remoteDatabase\":\"A\",\"mapping\":\"a_1\"}]}'",
                """
                "connection_pool_min_size" = "1", "connection_pool_max_size" = "10", "connection_pool_max_wait_time" = "5000",
                "connection_pool_max_life_time" = "1800000", "connection_pool_keep_alive" = "false"
                """
            })
    void eachOptionalPropertyIsAccepted(String properties) {
        assertLacksOnlyItsDriver(
                "jdbc:postgresql://%s/demo", "postgresql-42.5.1.jar", "org.postgresql.Driver", ", " + properties);
    }

    private void assertLacksOnlyItsDriver(String url, String jar, String driverClass, String more) {
        String sql = """
                CREATE CATALOG `jdbc_source` PROPERTIES (
                    "type"="jdbc",
                    "user" = "reader",
                    "password" = "",
                    "jdbc_url" = "%s",
                    "driver_url" = "%s",
                    "driver_class" = "%s"%s
                );""".formatted(url.formatted("127.0.0.1:" + socket.getLocalPort()), jar, driverClass, more);

        engine.assertQuery(sql).fails(ErrorCode.DRIVER_ERROR, jar);
    }
}
