package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A password appears in no row, error, stack trace, log, listener or history, whatever goes wrong around it. */
class MarkerPasswordIT {
    private static final String MARKER = "Mk9marker7Pw";

    @Test
    void nothingThatIsShownHoldsThePassword() throws Exception {
        try (TestDatabase postgresql = ServerKind.POSTGRESQL.createDatabase();
                TestDatabase mysql = ServerKind.MYSQL.createDatabase();
                TestDatabase clickhouse = ServerKind.CLICKHOUSE.createDatabase();
                TestHome home = TestHome.ofCheckout()) {
            List<String> statements = new ArrayList<>();
            for (TestDatabase database : List.of(postgresql, mysql, clickhouse)) {
                statements.addAll(wrongLogins(database));
                statements.addAll(ownSql(database));
            }
            Path script = Files.writeString(
                    home.path().resolve("script.sql"),
                    String.join(";\n", statements).replace("@@", MARKER));

            // The log's level is fixed when a JVM first logs.
            String shown;
            try (ChildJvm child = new ChildJvm(
                    List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=debug"),
                    Everything.class,
                    List.of(home.path().toString(), script.toString()))) {
                shown = child.output();
            }

            assertThat(shown.lines().filter(line -> line.contains(MARKER))).isEmpty();
            assertThat(shown)
                    .contains("******", "DEBUG", "FinishedStatement", "LOGIN_FAILED", "SOURCE_ERROR", "SYNTAX_ERROR");
        }
    }

    private static List<String> wrongLogins(TestDatabase database) {
        String url = database.url();
        String withPassword = url + (url.contains("?") ? "&" : "?") + "password=@@";
        List<String> statements = new ArrayList<>();
        for (String properties : List.of(
                "'jdbc_url' = '" + url + "', 'password' = '@@'",
                "'jdbc_url' = '" + withPassword + "'",
                "'jdbc_url' = '" + withPassword + "&connectTimeout=soon', 'test_connection' = 'true'",
                "'jdbc_url' = '" + withPassword.replace("jdbc:", "jdbc:no") + "'",
                "'jdbc_url' = '" + url + "', 'password' = @@",
                "'jdbc_url' = '" + url + "', 'password' '@@'")) {
            statements.addAll(List.of(
                    "CREATE CATALOG c PROPERTIES ('user' = 'nobody', 'connection_pool_max_wait_time' = '500', "
                            + properties + ")",
                    "SHOW CREATE CATALOG c",
                    "SHOW DATABASES FROM c",
                    "SHOW CATALOGS",
                    "DROP CATALOG IF EXISTS c"));
        }
        return statements;
    }

    /** Each is faulty, so that it changes nothing, and the server quotes it. */
    private static List<String> ownSql(TestDatabase database) {
        List<String> statements = new ArrayList<>(List.of(TestEngine.createCatalogSql("c", database, Map.of())));
        for (String sql : List.of(
                "CREATE USER USER USER IDENTIFIED BY '@@'",
                "ALTER USER nobody nobody IDENTIFIED BY \"@@\"",
                "ALTER USER nobody nobody IDENTIFIED BY @@",
                "ALTER ROLE nobody PASSWORD PASSWORD '@@'",
                "SET PASSWORD FOR nobody nobody = '@@'",
                "SELECT FROM FROM link('host=h password=@@')",
                "SELECT FROM FROM link('postgres://u:@@@h/d')")) {
            statements.add("CALL EXECUTE_STMT('c', " + Script.quoteText(sql) + ")");
            statements.add("SELECT * FROM query('catalog' = 'c', 'query' = " + Script.quoteText(sql) + ")");
        }
        statements.add("DROP CATALOG c");
        return statements;
    }

    /** Runs a script past its errors, and prints all that a user, a listener or a history would get. */
    static final class Everything {
        private Everything() {}

        public static void main(String[] arguments) throws IOException {
            try (Braid braid = Braid.builder()
                            .home(Path.of(arguments[0]))
                            .listener(System.out::println)
                            .build();
                    Session session = braid.openSession()) {
                for (Script.Statement statement :
                        Script.parse(Files.readString(Path.of(arguments[1]))).statements()) {
                    System.out.println(Script.mask(statement.sql()));
                    try {
                        System.out.println(Answer.of(() -> session.execute(statement.sql()))
                                .orThrow()
                                .lines());
                    } catch (BraidException e) {
                        System.out.println(e.code());
                        e.printStackTrace(System.out);
                    }
                }
            }
        }
    }
}
