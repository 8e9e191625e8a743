package dev.braid.execution;

import dev.braid.spi.data.BraidException;
import java.util.function.Supplier;

/**
 * Ends a wait for a catalog, for a connection or for metadata, when a scope stops. It interrupts a thread only during
 * that wait: a catalog calls its driver on threads of its own, since drivers do not all survive an interrupt.
 */
final class Interrupter {
    private final Thread thread = Thread.currentThread();
    private boolean waiting = true;
    private boolean interrupted;

    private Interrupter() {}

    static <T> T during(Scope scope, Supplier<T> wait) {
        scope.check();
        Interrupter interrupter = new Interrupter();
        Scope.Hook hook = scope.onStop(interrupter::interrupt);
        try (hook) {
            return wait.get();
        } catch (BraidException e) {
            throw scope.isStopped() ? scope.error() : e;
        } finally {
            interrupter.end();
        }
    }

    private synchronized void interrupt() {
        if (waiting) {
            interrupted = true;
            thread.interrupt();
        }
    }

    private synchronized void end() {
        waiting = false;
        if (interrupted) {
            Thread.interrupted();
        }
    }
}
