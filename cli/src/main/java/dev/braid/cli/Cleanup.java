package dev.braid.cli;

/** An action that runs once: when this is closed, or when a signal ends the process before that. */
final class Cleanup implements AutoCloseable {
    private final Runnable action;
    private boolean done;

    Cleanup(Runnable action) {
        this.action = action;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "braid-cleanup"));
    }

    @Override
    public synchronized void close() {
        if (!done) {
            done = true;
            action.run();
        }
    }
}
