package dev.braid;

import dev.braid.catalog.Catalogs;
import dev.braid.catalog.PoolMetrics;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.statement.Services;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.slf4j.LoggerFactory;

/** One engine's figures in JMX, under a name that no other engine has. */
final class Metrics {
    private final ObjectName name;

    /** The attributes. Rows are counted when their statement ends. */
    public interface Figures {
        int getRunningStatements();

        long getSucceededStatements();

        long getFailedStatements();

        long getRowsRead();

        long getRowsWritten();

        long getRowsReturned();

        /** Each open pool, by its catalog's name. */
        Map<String, PoolMetrics> getPools();
    }

    private Metrics(ObjectName name) {
        this.name = name;
    }

    static Metrics publish(Services services, Activities activities) {
        String home = services.settings().home().map(Path::toString).orElse("");
        String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
        try {
            ObjectName name = new ObjectName("dev.braid:type=Engine,home=" + ObjectName.quote(home) + ",id=" + id);
            StandardMBean bean = new StandardMBean(new Live(activities, services.catalogs()), Figures.class, true);
            ManagementFactory.getPlatformMBeanServer().registerMBean(bean, name);
            return new Metrics(name);
        } catch (JMException e) {
            throw new BraidException(
                    ErrorCode.INTERNAL_ERROR, "Cannot publish metrics. Set enable_jmx to false: " + e, e);
        }
    }

    void withdraw() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException e) {
            LoggerFactory.getLogger(Braid.class).warn("Cannot withdraw {} from JMX", name, e);
        }
    }

    private record Live(Activities activities, Catalogs catalogs) implements Figures {
        @Override
        public int getRunningStatements() {
            return activities.totals().running();
        }

        @Override
        public long getSucceededStatements() {
            return activities.totals().succeeded();
        }

        @Override
        public long getFailedStatements() {
            return activities.totals().failed();
        }

        @Override
        public long getRowsRead() {
            return activities.totals().rowsRead();
        }

        @Override
        public long getRowsWritten() {
            return activities.totals().rowsWritten();
        }

        @Override
        public long getRowsReturned() {
            return activities.totals().rowsReturned();
        }

        @Override
        public Map<String, PoolMetrics> getPools() {
            return catalogs.poolMetrics();
        }
    }
}
