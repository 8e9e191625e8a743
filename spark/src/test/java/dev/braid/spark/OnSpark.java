package dev.braid.spark;

import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * One local Spark for all tests, in which a task gets two attempts. The catalog {@code pg} is given by its properties,
 * and {@code my} is stored in the home.
 */
abstract class OnSpark {
    static final TestHome HOME = TestHome.ofCheckout();
    static final TestDatabase PG = ServerKind.POSTGRESQL.createDatabase();
    static final TestDatabase MY = ServerKind.MYSQL.createDatabase();
    static final SparkSession SPARK = SparkSetup.local("local[2,2]", HOME.path().resolve("warehouse"));

    static {
        SparkSetup.store(HOME.path(), "my", MY);
        configure("my", Map.of());
        configure("pg", SparkSetup.properties(PG));
        SPARK.conf().set("spark.sql.session.timeZone", "Asia/Kolkata");
        // These tests run many small plans, each once.
        SPARK.conf().set("spark.sql.adaptive.enabled", false);
        Runtime.getRuntime().addShutdownHook(new Thread(OnSpark::stop));
    }

    static void configure(String catalog, Map<String, String> properties) {
        SparkSetup.catalog(catalog, HOME.path(), properties).forEach(SPARK.conf()::set);
    }

    static TestDatabase database(String catalog) {
        return catalog.equals("pg") ? PG : MY;
    }

    /** Runs a statement, in which {@code pg.} and {@code my.} stand for each catalog's one database. */
    static Dataset<Row> sql(String statement) {
        return SPARK.sql(
                statement.replaceAll("\\bpg\\.", "pg.public.").replaceAll("\\bmy\\.", "my." + MY.schema() + "."));
    }

    static List<String> rows(String statement) {
        return SparkSetup.rows(sql(statement));
    }

    /** The plan from the source's query on. */
    static String sent(String statement) {
        String plan = sql(statement).queryExecution().sparkPlan().toString();
        return plan.substring(plan.indexOf("QUERY:"));
    }

    static <T> T with(String setting, Object value, Supplier<T> work) {
        SPARK.conf().set(setting, value.toString());
        try {
            return work.get();
        } finally {
            SPARK.conf().unset(setting);
        }
    }

    private static void stop() {
        try (HOME;
                PG;
                MY) {
            SPARK.stop();
        }
    }
}
