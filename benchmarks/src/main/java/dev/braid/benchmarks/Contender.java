package dev.braid.benchmarks;

import dev.braid.Result;
import dev.braid.Session;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.util.function.BinaryOperator;

/** An engine under measurement, with the catalogs {@code pg} and {@code my}. */
sealed interface Contender {
    String name();

    /** What it calls a table of a catalog. */
    String table(String catalog, String table);

    ResultRows rows(String sql) throws SQLException;

    /** Reads every value of a query, and returns the number of rows. */
    long drain(String sql) throws SQLException;

    void update(String sql) throws SQLException;

    /** Braid's Java API, read by batch. */
    record Api(Session session, BinaryOperator<String> tables) implements Contender {
        @Override
        public String name() {
            return "Braid";
        }

        @Override
        public String table(String catalog, String table) {
            return tables.apply(catalog, table);
        }

        @Override
        public ResultRows rows(String sql) {
            return ResultRows.of(session.execute(sql));
        }

        @Override
        public long drain(String sql) {
            long rows = 0;
            try (Result result = session.execute(sql)) {
                for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                    rows += batch.rowCount();
                    for (int i = 0; i < batch.columnCount(); i++) {
                        touch(batch.column(i));
                    }
                }
            }
            return rows;
        }

        @Override
        public void update(String sql) {
            session.update(sql);
        }

        private static void touch(ColumnVector column) {
            long sum = 0;
            for (int row = 0; row < column.size(); row++) {
                sum += column.holdsBytes() ? column.end(row) : column.getLong(row);
            }
            Timer.keep(sum);
        }
    }

    /** Anything behind a JDBC connection, read with each type's own getter. */
    record Jdbc(String name, Connection connection, int fetchSize, BinaryOperator<String> tables) implements Contender {
        @Override
        public String table(String catalog, String table) {
            return tables.apply(catalog, table);
        }

        @Override
        public ResultRows rows(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                return ResultRows.of(statement.executeQuery(sql));
            }
        }

        @Override
        public long drain(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.setFetchSize(fetchSize);
                return drain(statement.executeQuery(sql));
            }
        }

        static long drain(ResultSet result) throws SQLException {
            try (result) {
                ResultSetMetaData columns = result.getMetaData();
                int[] types = new int[columns.getColumnCount()];
                for (int i = 0; i < types.length; i++) {
                    types[i] = columns.getColumnType(i + 1);
                }
                long rows = 0;
                long sum = 0;
                for (; result.next(); rows++) {
                    for (int i = 1; i <= types.length; i++) {
                        sum += switch (types[i - 1]) {
                            case Types.INTEGER, Types.BIGINT -> result.getLong(i);
                            case Types.DECIMAL, Types.NUMERIC ->
                                result.getBigDecimal(i).scale();
                            case Types.DATE ->
                                result.getObject(i, LocalDate.class).getDayOfMonth();
                            default -> result.getString(i).length();
                        };
                    }
                }
                Timer.keep(sum);
                return rows;
            }
        }

        @Override
        public void update(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }
}
