package dev.braid.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what a statement reads and writes. Any thread may call it. */
final class Meter {
    private final AtomicLong rowsRead = new AtomicLong();
    private final AtomicLong rowsWritten = new AtomicLong();
    private final List<Reading> readings = new ArrayList<>();

    /** Begins to count the fragments of a plan. */
    synchronized void expect(List<Fragment> fragments) {
        readings.clear();
        for (Fragment fragment : fragments) {
            readings.add(new Reading(fragment.request().sql()));
        }
    }

    synchronized Reading of(Fragment fragment) {
        return readings.get(fragment.id());
    }

    synchronized List<String> notes(int fragmentId) {
        return fragmentId < readings.size() ? readings.get(fragmentId).notes() : List.of();
    }

    void wrote(long rows) {
        rowsWritten.addAndGet(rows);
    }

    long rowsRead() {
        return rowsRead.get();
    }

    long rowsWritten() {
        return rowsWritten.get();
    }

    /** The figures of one fragment. */
    final class Reading {
        private final String planned;
        private final List<String> sent = new ArrayList<>(1);
        private long rows;
        private long firstNanos;
        private long lastNanos;

        private Reading(String planned) {
            this.planned = planned;
        }

        synchronized void sent(String sql) {
            lastNanos = System.nanoTime();
            if (sent.isEmpty()) {
                firstNanos = lastNanos;
            }
            sent.add(sql);
        }

        synchronized void read(int count) {
            rows += count;
            rowsRead.addAndGet(count);
            lastNanos = System.nanoTime();
        }

        private synchronized List<String> notes() {
            if (sent.isEmpty()) {
                return List.of("ROWS: none were needed");
            }
            List<String> lines = new ArrayList<>();
            sent.stream().filter(sql -> !sql.equals(planned)).forEach(sql -> lines.add("SENT: " + sql));
            lines.add(String.format(Locale.ROOT, "ROWS: %d in %.1f ms", rows, (lastNanos - firstNanos) / 1e6));
            return lines;
        }
    }
}
