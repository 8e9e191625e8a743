package dev.braid.benchmarks;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Times work: some runs to warm up, then the median of the rest. */
record Timer(int warmUps, int runs) {
    private static final AtomicLong KEPT = new AtomicLong();

    /** One run, given its number. */
    @FunctionalInterface
    interface Work {
        void run(int number) throws Exception;
    }

    /** Keeps a value alive, so that the compiler cannot drop the reads that made it. */
    static void keep(long value) {
        KEPT.addAndGet(value);
    }

    double seconds(Work work) throws Exception {
        return seconds(number -> {}, work);
    }

    /** The same, with a step before each run that is not timed. */
    double seconds(Work before, Work work) throws Exception {
        double[] times = new double[runs];
        for (int number = 0; number < warmUps + runs; number++) {
            before.run(number);
            long start = System.nanoTime();
            work.run(number);
            times[Math.max(0, number - warmUps)] = (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(times);
        return (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    }
}
