package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Makes a catalog's threads, and runs calls to its driver on them. The caller can then leave a call that never returns,
 * and what the driver keeps in thread-local variables ends with the thread.
 */
record Errands(String threadName, ClassLoader loader) implements ThreadFactory {
    @Override
    public Thread newThread(Runnable work) {
        Thread thread = new Thread(null, work, threadName, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        return thread;
    }

    /** Waits for some work until the time is up or the thread is interrupted. A result that comes later is closed. */
    <T> T run(
            Callable<T> work,
            long millis,
            Function<Throwable, BraidException> failures,
            Supplier<BraidException> late) {
        CompletableFuture<T> result = new CompletableFuture<>();
        newThread(() -> {
                    try {
                        result.complete(work.call());
                    } catch (Throwable e) {
                        result.completeExceptionally(failures.apply(e));
                    }
                })
                .start();
        try {
            return result.get(millis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw failures.apply(e.getCause() == null ? e : e.getCause());
        } catch (TimeoutException | InterruptedException e) {
            var unused = result.thenAccept(Errands::end);
            throw failures.apply(e instanceof TimeoutException ? late.get() : interrupted());
        }
    }

    /** The error for a wait that was interrupted. It sets the thread's flag again. */
    static BraidException interrupted() {
        Thread.currentThread().interrupt();
        return new BraidException(ErrorCode.CANCELLED, "The wait for the source was cancelled");
    }

    /** Closes what nobody will use again, so that a failure to close it changes nothing. */
    static void end(Object unwanted) {
        try {
            if (unwanted instanceof AutoCloseable resource) {
                resource.close();
            }
        } catch (Exception | LinkageError e) {
            LoggerFactory.getLogger(Errands.class)
                    .debug("Closing failed with {}", e.getClass().getName());
        }
    }
}
