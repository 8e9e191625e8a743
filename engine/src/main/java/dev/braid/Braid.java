package dev.braid;

import dev.braid.function.Environment;

/** An engine: its plugins, catalogs and connection pools. Any number of threads may share it. */
public interface Braid extends AutoCloseable {
    /** The user of a session that is opened without one. */
    String DEFAULT_USER = "braid";

    /** Braid's version, such as {@code 1.2.0}; {@code 0.0.0} if its classes are not in their jar. */
    static String version() {
        return Environment.version();
    }

    /** Starts to describe an engine. */
    static BraidBuilder builder() {
        return new BraidBuilder();
    }

    /** Opens a session for the {@linkplain #DEFAULT_USER default user}. The caller closes it. */
    Session openSession();

    /** Opens a session for a user whom the caller has authenticated. The caller closes it. */
    Session openSession(String user);

    /** Cancels running statements, and frees every connection, thread, file and class loader. */
    @Override
    void close();
}
