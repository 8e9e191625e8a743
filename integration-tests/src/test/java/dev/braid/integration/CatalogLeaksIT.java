package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Braid;
import dev.braid.Result;
import dev.braid.Session;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.logging.Logger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Catalogs and engines come and go in a JVM of their own with little metaspace, and must leave it as they found it. */
class CatalogLeaksIT {
    @Test
    void aFewCyclesLeaveNothingBehind() throws Exception {
        run(3, 3, 20);
    }

    @Test
    @Tag("long")
    void hundredsOfCyclesLeaveNothingBehind() throws Exception {
        run(500, 50, 2000);
    }

    private static void run(int catalogs, int engines, int logins) throws Exception {
        try (TestDatabase postgresql = ServerKind.POSTGRESQL.createDatabase();
                TestDatabase mysql = ServerKind.MYSQL.createDatabase();
                TestDatabase clickhouse = ServerKind.CLICKHOUSE.createDatabase();
                TestHome home = TestHome.ofCheckout()) {
            List<String> command =
                    new ArrayList<>(List.of(home.path().toString(), "" + catalogs, "" + engines, "" + logins));
            for (TestDatabase database : List.of(postgresql, mysql, clickhouse)) {
                database.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
                command.add(TestEngine.createCatalogSql("c", database, Map.of()));
                command.add("SELECT id FROM c." + database.schema()
                        + ".t JOIN (VALUES (1), (2)) v (id) USING (id) WHERE rand() < 2");
            }
            // The JIT's own threads would come and go.
            List<String> options =
                    List.of("-XX:MaxMetaspaceSize=128m", "-Xmx128m", "-XX:-UseDynamicNumberOfCompilerThreads");
            try (ChildJvm jvm = new ChildJvm(options, Cycles.class, command)) {
                System.out.print(jvm.output());
            }
        }
    }

    /** Takes a home, three counts, and then a CREATE CATALOG and a query for each source. */
    static final class Cycles {
        private final Set<ClassLoader> loaders = Collections.newSetFromMap(new WeakHashMap<>());
        private final Path home;
        private final List<String> sources;

        private Cycles(Path home, List<String> sources) {
            this.home = home;
            this.sources = sources;
        }

        public static void main(String[] arguments) throws InterruptedException, IOException {
            List<Object> settings = settingsOfTheJvm();
            Cycles cycles = new Cycles(Path.of(arguments[0]), List.of(arguments).subList(4, arguments.length));
            try (Braid braid = cycles.engine();
                    Session session = braid.openSession()) {
                for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
                    cycles.createAndQuery(session, i);
                    session.update("DROP CATALOG c");
                }
                cycles.assertNothingRemains();
                cycles.failLogins(session, 0, Integer.parseInt(arguments[3]));
                cycles.failLogins(session, 1, Integer.parseInt(arguments[3]));
            }
            Usage warm = Usage.now(0);
            for (int i = 0; i < Integer.parseInt(arguments[2]); i++) {
                try (Braid braid = cycles.engine();
                        Session session = braid.openSession()) {
                    session.update("DROP CATALOG IF EXISTS c");
                    cycles.createAndQuery(session, i);
                }
            }
            cycles.assertNothingRemains();
            Usage last = Usage.now(0);
            System.out.println("From " + warm + " to " + last);
            assertThat(last.threads()).isLessThanOrEqualTo(warm.threads());
            assertThat(last.files()).isLessThanOrEqualTo(warm.files());
            assertThat(last.residentMb()).isLessThan(warm.residentMb() + 128);
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("braid"));
            assertThat(settingsOfTheJvm()).isEqualTo(settings);
        }

        private static List<Object> settingsOfTheJvm() {
            Logger log = Logger.getLogger("");
            return List.of(
                    ZoneId.systemDefault(),
                    Locale.getDefault(),
                    Map.copyOf(System.getProperties()),
                    System.out,
                    System.err,
                    log.getLevel(),
                    List.of(log.getHandlers()));
        }

        private Braid engine() {
            return Braid.builder().home(home).build();
        }

        private void createAndQuery(Session session, int cycle) {
            int at = cycle * 2 % sources.size();
            session.update(sources.get(at));
            try (Result result = session.execute(sources.get(at + 1))) {
                assertThat(result.next()).isTrue();
            }
            List<Thread> threads = catalogThreads();
            assertThat(threads).isNotEmpty();
            threads.forEach(thread -> loaders.add(thread.getContextClassLoader()));
        }

        private void failLogins(Session session, int source, int count) {
            session.update(sources.get(source * 2));
            session.update("ALTER CATALOG c SET PROPERTIES ('password' = 'not-the-password')");
            long classes = 0;
            int threads = 0;
            for (int i = 0; i < count; i++) {
                assertThatThrownBy(
                                () -> session.execute("SHOW DATABASES FROM c").close())
                        .hasMessageContaining("Login failed");
                if (i == 2) {
                    classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
                    threads = Thread.activeCount();
                }
            }
            assertThat(ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount())
                    .isLessThan(classes + 200);
            assertThat(Thread.activeCount()).isLessThan(threads + 5);
            session.update("DROP CATALOG c");
        }

        private void assertNothingRemains() throws InterruptedException {
            long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
            while (!(loaders.isEmpty() && catalogThreads().isEmpty()) && System.nanoTime() - deadline < 0) {
                System.gc();
                Thread.sleep(100);
            }
            assertThat(catalogThreads()).isEmpty();
            assertThat(loaders)
                    .as(
                            "loaders left, beside the threads %s",
                            Thread.getAllStackTraces().keySet())
                    .isEmpty();
        }

        private static List<Thread> catalogThreads() {
            return Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getContextClassLoader() != null
                            && "braid-plugin"
                                    .equals(thread.getContextClassLoader().getName()))
                    .toList();
        }
    }
}
