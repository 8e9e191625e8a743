package dev.braid.testkit.server;

import java.io.IOException;

/** A server's process or container. Its data and its port last until it is removed. */
interface Instance {
    /** Starts the server without waiting for it to answer. */
    void start() throws IOException;

    void stop() throws IOException;

    void kill();

    boolean isAlive();

    String log() throws IOException;

    void remove() throws IOException;
}
