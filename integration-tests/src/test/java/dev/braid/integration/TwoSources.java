package dev.braid.integration;

import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An engine with a new PostgreSQL database as {@code pg} and a new MySQL one as {@code my}, for a whole test class. */
final class TwoSources implements BeforeAllCallback, AfterAllCallback {
    TestDatabase postgresql;
    TestDatabase mysql;
    TestEngine engine;

    @Override
    public void beforeAll(ExtensionContext context) {
        postgresql = ServerKind.POSTGRESQL.createDatabase();
        mysql = ServerKind.MYSQL.createDatabase();
        engine = TestEngine.on(TestHome.ofCheckout())
                .createCatalog("pg", postgresql)
                .createCatalog("my", mysql);
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        for (AutoCloseable opened : new AutoCloseable[] {engine, postgresql, mysql}) {
            if (opened != null) {
                opened.close();
            }
        }
    }

    void inBoth(String... statements) {
        postgresql.execute(statements);
        mysql.execute(statements);
    }

    /** Gives both sources a table {@code n} whose {@code id} counts from 0, and whose {@code k} is its last digit. */
    void createNumbers(int count) {
        inBoth(
                "CREATE TABLE n (id int PRIMARY KEY, k int)",
                IntStream.range(0, count)
                        .mapToObj(id -> "(" + id + "," + id % 10 + ")")
                        .collect(Collectors.joining(",", "INSERT INTO n VALUES ", "")));
    }

    /** SQL in which {@code pg.t} and {@code my.t} have become whole names. */
    String named(String sql) {
        return sql.replaceAll("\\bpg\\.", "pg.public.").replaceAll("\\bmy\\.", "my." + mysql.schema() + ".");
    }
}
