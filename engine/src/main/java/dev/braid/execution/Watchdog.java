package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tells a source that has gone silent from one that is working on a long query, which look alike on their connection:
 * only the second answers a new one. Any thread may call it.
 */
final class Watchdog {
    private static final int ROUNDS_PER_PERIOD = 5;

    private final Duration period;
    private final Scope engine;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Set<Source> checking = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean started = new AtomicBoolean();

    Watchdog(Duration period, Scope engine) {
        this.period = period;
        this.engine = engine;
    }

    void watch(Link link) {
        links.add(link);
        if (!period.isZero() && !started.get() && !started.getAndSet(true)) {
            scheduleRound();
        }
    }

    void forget(Link link) {
        links.remove(link);
    }

    private void scheduleRound() {
        var unused = engine.workers().schedule(this::round, period.dividedBy(ROUNDS_PER_PERIOD));
    }

    private void round() {
        for (Link link : links) {
            if (link.hasWaited(period) && checking.add(link.source())) {
                engine.workers().execute(() -> check(link.source()));
            }
        }
        scheduleRound();
    }

    private void check(Source source) {
        try {
            boolean alive = answersWithinPeriod(source);
            for (Link link : links) {
                if (alive && link.source().equals(source)) {
                    link.reassure();
                } else if (link.source().equals(source) && link.hasWaited(period)) {
                    link.giveUp(new BraidException(
                            ErrorCode.CONNECTION_LOST,
                            "The source has gone silent, and does not answer a new connection either. "
                                    + "Check the server and the network, or raise silence_timeout"));
                }
            }
        } finally {
            checking.remove(source);
        }
    }

    // A driver's own limits may be shorter than the period, and a busy server must get all of it.
    private boolean answersWithinPeriod(Source source) {
        long deadline = System.nanoTime() + period.toNanos();
        try {
            for (long left = period.toNanos(); left > 0 && !engine.isStopped(); left = deadline - System.nanoTime()) {
                if (source.answers(Duration.ofNanos(left))) {
                    return true;
                }
            }
            return false;
        } catch (BraidException closed) {
            return true;
        }
    }
}
