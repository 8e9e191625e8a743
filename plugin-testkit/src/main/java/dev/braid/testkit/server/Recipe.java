package dev.braid.testkit.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.testcontainers.containers.GenericContainer;

/** All that is particular to one kind of server: how to run it, and how to make a database on it. */
interface Recipe {
    /** The password of every administrator that has one. The servers hold only test data and listen on loopback. */
    String ADMIN_PASSWORD = "braid";

    /** The programs that must be on the PATH to run the server as a local process. */
    List<String> programs();

    /** Installs the server if needed, fills a new directory, and returns the command that serves it in the foreground. */
    List<String> prepare(Path directory, int port) throws IOException;

    /** The signal that shuts the server down without waiting for its clients. */
    default String stopSignal() {
        return "TERM";
    }

    /** The same server as a container, not yet started, with one exposed port. */
    GenericContainer<?> container();

    String url(int port, String database);

    Login admin();

    /** A query that fails until the server can do work. */
    default String probe() {
        return "SELECT 1";
    }

    /** Makes a database with this name, and returns the login that owns it. */
    Login create(TestDatabase admin, String name);

    void drop(TestDatabase admin, String name);

    /**
     * A way into a server.
     *
     * @param database what the URL names
     * @param schema where unqualified tables are, which Braid calls a database
     */
    record Login(String database, String schema, String user, String password) {}
}
