package dev.braid.spi;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the small statements that metadata and set-up need. */
public final class Rows {
    private Rows() {}

    /** Turns the current row into a value, or into null to skip it. */
    @FunctionalInterface
    public interface Mapper<T> {
        @Nullable
        T map(ResultSet row) throws SQLException;
    }

    /** Maps all rows, and closes them. */
    public static <T> List<T> list(ResultSet rows, Mapper<T> mapper) throws SQLException {
        try (rows) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                T value = mapper.map(rows);
                if (value != null) {
                    values.add(value);
                }
            }
            return values;
        }
    }

    /** Runs a query with text parameters, and maps all its rows. */
    public static <T> List<T> query(Connection connection, String sql, Mapper<T> mapper, String... parameters)
            throws SQLException {
        if (parameters.length == 0) {
            try (Statement statement = connection.createStatement()) {
                return list(statement.executeQuery(sql), mapper);
            }
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            return list(statement.executeQuery(), mapper);
        }
    }

    /** Runs a statement that gives no rows, and returns the number that it changed. */
    public static long execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return Math.max(0, statement.getUpdateCount());
        }
    }
}
