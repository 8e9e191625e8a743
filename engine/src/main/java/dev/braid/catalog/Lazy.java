package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is slow to make and may fail. Those who waited for an attempt share its failure, so that a crowd does not
 * queue up for one timeout each; whoever comes later tries again.
 */
final class Lazy<T> {
    private final Supplier<T> maker;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable T value;
    private volatile @Nullable BraidException failure;

    Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    T get() {
        T known = value;
        return known != null ? known : make();
    }

    Optional<T> ifMade() {
        return Optional.ofNullable(value);
    }

    private T make() {
        BraidException earlier = failure;
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            throw Errands.interrupted();
        }
        try {
            BraidException latest = failure;
            T made = value;
            if (made == null && latest != null && !latest.equals(earlier)) {
                throw latest;
            }
            made = made == null ? maker.get() : made;
            value = made;
            return made;
        } catch (BraidException e) {
            if (!Thread.currentThread().isInterrupted()) {
                failure = e;
            }
            throw e;
        } finally {
            lock.unlock();
        }
    }
}
