package dev.braid.example;

import dev.braid.Braid;
import dev.braid.Result;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.TableWriter;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.sqlite.SqlitePlugin;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Fills two SQLite files, and joins them. The engine has no home: its plugin and driver are on the class path. */
public final class SalesReport {
    private SalesReport() {}

    public static void main(String[] arguments) throws IOException {
        Path directory = Files.createTempDirectory("sales");
        try {
            run(directory, System.out);
        } finally {
            Files.deleteIfExists(directory.resolve("crm.db"));
            Files.deleteIfExists(directory.resolve("shop.db"));
            Files.delete(directory);
        }
    }

    static void run(Path directory, PrintStream out) {
        try (Braid braid = Braid.builder().plugin(new SqlitePlugin()).build();
                Session session = braid.openSession()) {
            for (String name : List.of("crm", "shop")) {
                String url = Script.quoteText("jdbc:sqlite:" + directory.resolve(name + ".db"));
                session.update("CREATE CATALOG " + name + " PROPERTIES ('jdbc_url' = " + url + ")");
            }
            fill(session);
            readByRow(session, out);
            readByBatch(session, out);
            try {
                session.update("INSERT INTO shop.main.orders VALUES (?, ?, ?)", 0, 1, new BigDecimal("0.999"));
            } catch (BraidException e) {
                out.println("Refused with " + e.code());
            }
        }
    }

    private static void fill(Session session) {
        session.update("CALL EXECUTE_STMT('crm', 'CREATE TABLE customers (id INTEGER, name TEXT)')");
        session.update(
                "CALL EXECUTE_STMT('shop', 'CREATE TABLE orders (id INTEGER, buyer INTEGER, amount DECIMAL(8,2))')");
        session.update("INSERT INTO crm.main.customers VALUES (0, ?), (1, ?)", "Harbour Books", "Seven Seeds");
        try (TableWriter orders = session.writer("shop.main.orders", List.of(), Map.of())) {
            for (int id = 1; id <= 10_000; id++) {
                orders.write(id, id % 2, BigDecimal.valueOf(id, 2));
            }
            orders.commit();
        }
    }

    private static void readByRow(Session session, PrintStream out) {
        String sql = """
                SELECT c.name, sum(o.amount)
                FROM shop.main.orders o JOIN crm.main.customers c ON c.id = o.buyer
                WHERE o.amount > ? GROUP BY c.name ORDER BY c.name""";
        try (Result totals = session.execute(sql, 99)) {
            while (totals.next()) {
                out.println(totals.get(0) + ": " + totals.get(1));
            }
        }
    }

    /** A batch holds primitives, so this makes no object for a value. */
    private static void readByBatch(Session session, PrintStream out) {
        long sum = 0;
        try (Result ids = session.execute("SELECT id FROM shop.main.orders")) {
            for (Batch batch = ids.nextBatch(); batch != null; batch = ids.nextBatch()) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    sum += batch.column(0).getLong(row);
                }
            }
        }
        out.println("Sum of ids: " + sum);
    }
}
