package dev.braid.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Braid;
import dev.braid.Session;
import dev.braid.access.AccessControl;
import dev.braid.access.Privilege;
import dev.braid.access.Resource;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Every statement is parsed, writes are planned, and queries run, on two catalogs of one H2 database. The user has rights
 * on tables alone, so that no input can make a catalog, reach an address, or hand H2 its own SQL.
 */
public final class StatementFuzz {
    private static final String URL = "jdbc:h2:mem:fuzz;DATABASE_TO_LOWER=TRUE;DB_CLOSE_DELAY=-1";
    private static final Session SESSION = open();

    private StatementFuzz() {}

    private record H2() implements Plugin {
        @Override
        public PluginInfo info() {
            return PluginInfo.of("h2", SPI_VERSION).serving("jdbc:h2:", "org.h2.Driver");
        }

        @Override
        public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
            return Dialect.standard(catalog, connection);
        }
    }

    private record TablesOnly() implements AccessControl {
        @Override
        public boolean allows(String user, Privilege privilege, Resource resource) {
            return user.equals("owner") || resource.path().size() == 3;
        }

        @Override
        public boolean reveals(String user, Resource resource) {
            return true;
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String sql = new String(input, UTF_8);
        String refusal = Outcomes.refusal(() -> {
            SESSION.prepare(sql);
            Token first = Lexer.tokens(sql).get(0);
            boolean writes = Stream.of("INSERT", "UPDATE", "DELETE", "CREATE").anyMatch(first::is);
            if (writes
                    || Stream.of("SELECT", "WITH", "VALUES", "(", "SHOW", "DESC")
                            .anyMatch(first::is)) {
                Answer.of(() -> SESSION.execute(writes ? "EXPLAIN " + sql : sql))
                        .orThrow();
            }
        });
        if (!sql.contains("$") && !sql.toLowerCase(Locale.ROOT).contains("json")) {
            assertThat(refusal).as("An error shows no made-up name").doesNotContainPattern("\\$\\w");
        }
    }

    /** The queries of {@code queries.txt}, and a statement of each other sort. */
    static List<String> seeds() throws IOException {
        try (InputStream queries = StatementFuzz.class.getResourceAsStream("/dev/braid/integration/queries.txt")) {
            return Stream.concat(
                            new String(queries.readAllBytes(), UTF_8)
                                    .lines()
                                    .filter(line -> line.contains("SELECT "))
                                    .map(line -> line.replace("{a}", "a").replace("{b}", "two.public.b")),
                            Stream.of(
                                    "INSERT INTO a (id, k, s) VALUES (9, DEFAULT, 'x'), (1 + 1, DEFAULT, concat('a', @@time_zone))",
                                    "UPDATE a SET k = k + 1, s = NULL WHERE id IN (1, 2)",
                                    "DELETE FROM a WHERE d < DATE '2020-01-01'",
                                    "CREATE TABLE c (p) AS SELECT CAST([1, 2] AS ARRAY<DECIMAL(9,2)>)[1]",
                                    "CREATE CATALOG c COMMENT 'x' PROPERTIES ('password' = 'p')",
                                    "SHOW COLUMNS FROM a LIKE '%d'",
                                    "SELECT * FROM query('catalog' = 'one', 'query' = 'VALUES 1')"))
                    .toList();
        }
    }

    private static Session open() {
        TestDatabase.at(URL, "sa", "", "public")
                .execute(
                        "CREATE TABLE a (id int PRIMARY KEY, k int, s varchar(9), x decimal(6,2), d date)",
                        "INSERT INTO a VALUES (1, 10, 'oak', 1.5, '2020-01-31'), (2, NULL, NULL, NULL, NULL)",
                        "CREATE TABLE b AS SELECT id, k, s FROM a");
        Braid braid =
                Braid.builder().plugin(new H2()).accessControl(new TablesOnly()).build();
        Runtime.getRuntime().addShutdownHook(new Thread(braid::close));
        try (Session owner = braid.openSession("owner")) {
            for (String catalog : List.of("one", "two")) {
                owner.update("CREATE CATALOG " + catalog + " PROPERTIES ('jdbc_url' = ?, 'user' = 'sa')", URL);
            }
        }
        Session session = braid.openSession("visitor");
        session.use("one", "public");
        session.update("SET query_timeout = 10");
        return session;
    }
}
