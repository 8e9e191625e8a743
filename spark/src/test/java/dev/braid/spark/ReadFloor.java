package dev.braid.spark;

import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/** Has PostgreSQL send {@code orders} in equal ranges of pages, on connections that are open already, and drops the bytes. */
final class ReadFloor implements AutoCloseable {
    private final List<Connection> connections = new ArrayList<>();
    private final long pagesInAPart;

    ReadFloor(TestDatabase database, int parts) throws SQLException {
        String pages = "SELECT pg_relation_size('orders') / current_setting('block_size')::int";
        this.pagesInAPart = Long.parseLong(database.query(pages).get(0)) / parts + 1;
        for (int i = 0; i < parts; i++) {
            connections.add(database.connect());
        }
    }

    void read() {
        IntStream.range(0, connections.size()).parallel().forEach(this::read);
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : connections) {
            connection.close();
        }
    }

    private void read(int part) {
        String range = "ctid >= '(" + part * pagesInAPart + ",0)' AND ctid < '(" + (part + 1) * pagesInAPart + ",0)'";
        try {
            connections
                    .get(part)
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut(
                            "COPY (SELECT * FROM orders WHERE " + range + ") TO STDOUT BINARY",
                            OutputStream.nullOutputStream());
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
