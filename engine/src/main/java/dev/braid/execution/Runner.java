package dev.braid.execution;

import dev.braid.spi.data.ErrorCode;
import java.time.Duration;
import java.time.ZoneId;

/** Runs an engine's statements. It starts no thread and makes no file until one needs it. Any thread may call it. */
public final class Runner implements AutoCloseable {
    private final Workers workers = new Workers();
    private final Scope scope = new Scope(workers);
    private final Shared shared;

    /** What all statements of an engine have in common. */
    record Shared(
            int readParallelism,
            Spools spools,
            SchemaGuard.Memory schemas,
            LocalEngine local,
            Staging staging,
            Watchdog watchdog) {}

    public Runner(Resources resources) {
        Spools spools = new Spools(resources, Math.min(Runtime.getRuntime().maxMemory() / 8, 256L << 20));
        Watchdog watchdog = new Watchdog(resources.silence(), scope);
        this.shared = new Shared(
                resources.readParallelism(),
                spools,
                new SchemaGuard.Memory(),
                new LocalEngine(resources, spools::directory),
                new Staging(resources.spillDirectory(), scope, watchdog),
                watchdog);
    }

    /**
     * Begins a statement. The caller closes it.
     *
     * @param zone the zone in which instants are shown and given
     * @param timeout how long it may stay open, or zero for no limit
     */
    public Run start(ZoneId zone, Duration timeout) {
        scope.check();
        Scope statement = scope.child();
        if (!timeout.isZero()) {
            statement.stopAfter(timeout, "The statement ran past its timeout. Raise query_timeout, or set it to 0");
        }
        return new Run(shared, statement, zone);
    }

    /** Stops all statements, and frees every thread and file. */
    @Override
    public void close() {
        scope.stop(ErrorCode.CLOSED, "The engine was closed");
        workers.close();
        shared.local().close();
        shared.spools().close();
    }
}
