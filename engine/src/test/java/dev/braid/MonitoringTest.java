package dev.braid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.braid.spi.data.ErrorCode;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
    private static final MBeanServer JMX = ManagementFactory.getPlatformMBeanServer();

    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @TempDir
    Path home;

    @BeforeEach
    void createTable() throws SQLException {
        engine.atSource("CREATE TABLE shop.t(id int)", "INSERT INTO shop.t VALUES (1), (2)");
    }

    @Test
    void aListenerHearsOfEachStatementOnceAndWithoutSecrets() {
        List<FinishedStatement> heard = new CopyOnWriteArrayList<>();
        engine.restart(Braid.builder()
                .listener(statement -> {
                    throw new IllegalStateException("A listener's fault harms no statement");
                })
                .listener(heard::add));
        assertThat(heard.remove(0).sql()).startsWith("CREATE CATALOG").doesNotContain("marker-secret");

        engine.rows("SELECT id FROM h2.shop.t");
        engine.update("INSERT INTO h2.shop.t VALUES (3)");
        engine.assertFails("SELEC", ErrorCode.SYNTAX_ERROR);

        assertThat(heard)
                .extracting(
                        FinishedStatement::user,
                        FinishedStatement::progress,
                        FinishedStatement::rowsReturned,
                        s -> s.failure() != null)
                .containsExactly(
                        tuple("braid", new Progress(2, 0), 2L, false),
                        tuple("braid", new Progress(0, 1), 0L, false),
                        tuple("braid", new Progress(0, 0), 0L, true));
    }

    @Test
    void aResultClosedEarlyHasFailedOnlyIfItWasCancelled() {
        List<FinishedStatement> heard = new CopyOnWriteArrayList<>();
        engine.restart(Braid.builder().listener(heard::add));
        heard.clear();

        engine.session().execute("SELECT id FROM h2.shop.t").close();
        try (Result cancelled = engine.session().execute("SELECT id FROM h2.shop.t")) {
            cancelled.cancel();
        }

        assertThat(heard).extracting(statement -> statement.failure() != null).containsExactly(false, true);
    }

    @Test
    void aListenerGetsALongStatementCutBetweenTokens() {
        List<FinishedStatement> heard = new CopyOnWriteArrayList<>();
        engine.restart(Braid.builder().listener(heard::add));

        engine.rows("SHOW CATALOGS LIKE '" + "x".repeat(200_000) + "'");

        assertThat(heard).last().extracting(FinishedStatement::sql).isEqualTo("SHOW CATALOGS LIKE ...");
    }

    @Test
    void jmxCountsStatementsRowsAndConnectionsUntilTheEngineCloses() throws JMException {
        engine.restart(Braid.builder().home(home));
        engine.update("INSERT INTO h2.shop.t SELECT id FROM h2.shop.t");
        engine.assertFails("SELECT * FROM h2.shop.missing", ErrorCode.TABLE_NOT_FOUND);
        Result open = engine.session().execute("SHOW CATALOGS");
        ObjectName name = names().iterator().next();

        assertThat(JMX.getAttribute(name, "RunningStatements")).isEqualTo(1);
        assertThat(JMX.getAttribute(name, "SucceededStatements")).isEqualTo(2L);
        assertThat(JMX.getAttribute(name, "FailedStatements")).isEqualTo(1L);
        assertThat(JMX.getAttribute(name, "RowsRead")).isEqualTo(2L);
        assertThat(JMX.getAttribute(name, "RowsWritten")).isEqualTo(2L);
        CompositeData pool = ((TabularData) JMX.getAttribute(name, "Pools")).get(new Object[] {"h2"});
        assertThat(((CompositeData) pool.get("value")).get("maxSize")).isEqualTo(10);

        open.close();
        engine.braid().close();
        assertThat(names()).isEmpty();
    }

    @Test
    void twoEnginesOnOneHomeHaveTheirOwnMetricsAndOutliveEachOther() throws JMException {
        engine.restart(Braid.builder().home(home));
        Braid first = engine.braid();
        engine.restart(Braid.builder().home(home));
        engine.restart(Braid.builder().home(home).setting("enable_jmx", "false"));
        assertThat(names()).hasSize(2);

        first.close();

        assertThat(names()).hasSize(1);
        assertThat(engine.rows("SELECT id FROM h2.shop.t")).hasSize(2);
    }

    @Test
    void anEngineLeavesTheJvmsZoneLocaleAndPropertiesAlone() {
        List<Object> before = jvmState();

        engine.update("SET time_zone = 'Asia/Tokyo'");
        engine.rows("SELECT money_format(a.id), rank() OVER (ORDER BY b.id) FROM t a, t b");
        engine.braid().close();

        assertThat(jvmState()).isEqualTo(before);
    }

    private static List<Object> jvmState() {
        return List.of(TimeZone.getDefault(), Locale.getDefault(), (Properties)
                System.getProperties().clone());
    }

    private Set<ObjectName> names() throws JMException {
        return JMX.queryNames(new ObjectName("dev.braid:home=" + ObjectName.quote(home.toString()) + ",*"), null);
    }
}
