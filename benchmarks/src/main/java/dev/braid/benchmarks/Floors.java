package dev.braid.benchmarks;

import dev.braid.testkit.server.TestDatabase;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** The least time that the servers need to give or take {@code orders}, with no value decoded or encoded. */
final class Floors {
    private Floors() {}

    static void read(Stage stage, String catalog) throws SQLException {
        TestDatabase database = stage.database(catalog);
        if (catalog.equals("pg")) {
            String middle = "'("
                    + database.query("SELECT relpages / 2 FROM pg_class WHERE relname = 'orders'")
                            .get(0) + ",0)'";
            List.of("<", ">=").parallelStream()
                    .forEach(half -> copyOut(
                            database,
                            "(SELECT * FROM orders WHERE ctid " + half + middle + ") TO STDOUT BINARY",
                            OutputStream.nullOutputStream()));
            return;
        }
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.setFetchSize(Integer.MIN_VALUE);
            long rows = 0;
            for (ResultSet result = statement.executeQuery("SELECT * FROM orders"); result.next(); ) {
                rows++;
            }
            Timer.keep(rows);
        }
    }

    /** The time to load the rows from a file in the server's own bulk format. */
    static double load(Stage stage, String catalog, Timer timer, Timer.Work emptyTarget) throws Exception {
        boolean postgresql = catalog.equals("pg");
        Path file = stage.engine().home().path().resolve("orders.dump");
        try (OutputStream dump = new BufferedOutputStream(Files.newOutputStream(file))) {
            copyOut(stage.database("pg"), "orders TO STDOUT" + (postgresql ? " BINARY" : ""), dump);
        }
        TestDatabase target = stage.database(catalog);
        return timer.seconds(emptyTarget, run -> {
            if (postgresql) {
                try (Connection connection = target.connect();
                        InputStream dump = Files.newInputStream(file)) {
                    copies(connection).copyIn("COPY orders_copy FROM STDIN BINARY", dump);
                }
            } else {
                target.withUrl(target.url() + "?allowLoadLocalInfileInPath=" + file.getParent())
                        .execute("LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE orders_copy");
            }
        });
    }

    private static void copyOut(TestDatabase database, String what, OutputStream bytes) {
        try (Connection connection = database.connect()) {
            copies(connection).copyOut("COPY " + what, bytes);
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static CopyManager copies(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }
}
