package dev.braid.function;

import static java.util.Objects.requireNonNull;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.Invocation.Operand;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A DuckDB that computes one call on columns, with no planner between. */
final class LocalDatabase implements AutoCloseable {
    private final Connection connection;

    LocalDatabase() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        LocalDialect.install(connection);
    }

    /** An expression's SQL. A symbol is the column of its name. */
    static String sql(Expression expression) {
        if (expression instanceof Literal literal) {
            return requireNonNull(LocalDialect.SYNTAX.literal(literal.type(), literal.value()));
        } else if (expression instanceof Call call) {
            List<Operand> operands = call.children().stream()
                    .map(child -> new Operand(
                            sql(child), child.type(), child instanceof Literal literal ? literal.value() : null))
                    .toList();
            return LocalForm.of(call.name(), call.type(), operands.toArray(Operand[]::new));
        }
        return ((Symbol) expression).name();
    }

    /** The first column of a query, as DuckDB's text. A failure is as the engine reports it. */
    List<String> query(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw LocalDialect.failure(e).orElseThrow(() -> new IllegalStateException(e.getMessage(), e));
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
