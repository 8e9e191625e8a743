package dev.braid;

/** An engine: its plugins, catalogs and connection pools. Any number of threads may share it. */
public interface Braid extends AutoCloseable {
    /** Starts to describe an engine. */
    static BraidBuilder builder() {
        return new BraidBuilder();
    }

    /** Opens a session for the embedding program's default user. The caller closes it. */
    Session openSession();

    /** Opens a session for a user whom the caller has authenticated. The caller closes it. */
    Session openSession(String user);

    /** Cancels running statements, and frees every connection, thread, file and class loader. */
    @Override
    void close();
}
