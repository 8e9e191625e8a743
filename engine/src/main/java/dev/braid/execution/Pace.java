package dev.braid.execution;

import dev.braid.spi.RowStream;
import dev.braid.spi.data.Batch;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.SQLException;
import java.util.concurrent.locks.LockSupport;

/**
 * Reads a long result that {@linkplain RowStream#flows flows}. A reader that keeps up with its server is woken for each
 * few kilobytes, which costs both of them a tenth of their time or more. So most of the time that it would wait is taken
 * as one pause, while rows gather in the socket. Where the reader is the slower one, the pauses shrink to nothing.
 */
final class Pace {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long ROUND_NANOS = 1_500_000;
    private static final double PAUSED_SHARE = 0.8;
    /** A sleep overruns by some 60 microseconds, which would keep a shorter pause alive by itself. */
    private static final long MIN_PAUSE_NANOS = 300_000;

    private static final long MAX_PAUSE_NANOS = 1_000_000;

    private long elapsed;
    private long worked;

    /** Does as {@link RowStream#fill}, maybe after a pause. */
    boolean fill(RowStream stream, Batch batch) throws SQLException {
        long start = System.nanoTime();
        long workedBefore = THREADS.getCurrentThreadCpuTime();
        if (elapsed >= ROUND_NANOS) {
            long pause = Math.min(MAX_PAUSE_NANOS, (long) (PAUSED_SHARE * (elapsed - worked)));
            // The JVM gives a negative time if it has been told not to measure any.
            if (pause >= MIN_PAUSE_NANOS && workedBefore >= 0) {
                LockSupport.parkNanos(pause);
            }
            elapsed = 0;
            worked = 0;
        }
        boolean more = stream.fill(batch);
        elapsed += System.nanoTime() - start;
        worked += THREADS.getCurrentThreadCpuTime() - workedBefore;
        return more;
    }
}
