package dev.braid.jdbc;

import dev.braid.Prepared;
import dev.braid.spi.data.BraidException;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that was read once, with the values of its parameters. */
final class BraidPreparedStatement extends AbstractPreparedStatement {
    private final Prepared statement;
    private final @Nullable Object[] values;
    private final boolean[] isSet;
    private final List<@Nullable Object[]> batch = new ArrayList<>();

    BraidPreparedStatement(BraidConnection connection, Prepared statement) {
        super(connection);
        this.statement = statement;
        this.values = new Object[statement.parameterCount()];
        this.isSet = new boolean[values.length];
    }

    @Override
    Prepared prepare(String sql) throws SQLException {
        throw Failures.misuse("A prepared statement runs its own SQL: use createStatement for any other");
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        prepare(sql);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        checkOpen();
        if (index < 1 || index > values.length) {
            throw Failures.noSuch("parameter", index, values.length);
        }
        values[index - 1] = Parameters.value(value, connection.session().zone());
        isSet[index - 1] = true;
    }

    @Override
    public void setObject(int index, @Nullable Object value, int jdbcType) throws SQLException {
        Object given = Parameters.value(value, connection.session().zone());
        setObject(index, given == null ? null : Failures.translating(() -> Parameters.as(given, jdbcType)));
    }

    @Override
    public void clearParameters() {
        Arrays.fill(values, null);
        Arrays.fill(isSet, false);
    }

    private @Nullable Object[] parameters() throws SQLException {
        for (int i = 0; i < isSet.length; i++) {
            if (!isSet[i]) {
                throw Failures.misuse("Parameter " + (i + 1) + " has no value");
            }
        }
        return values.clone();
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(statement, parameters());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(statement, parameters());
    }

    @Override
    public boolean execute() throws SQLException {
        return run(statement, parameters());
    }

    @Override
    public void addBatch() throws SQLException {
        checkNoRows(statement);
        batch.add(parameters());
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        begin(statement);
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            if (statement.isBatchOneWrite() && !batch.isEmpty()) {
                return statement.executeBatch(batch);
            }
            for (; done < counts.length; done++) {
                counts[done] = update(statement, batch.get(done));
            }
            return counts;
        } catch (BraidException e) {
            throw failedBatch(Failures.translate(e), new long[0]);
        } catch (SQLException e) {
            throw failedBatch(e, Arrays.copyOf(counts, done));
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        if (!statement.givesRows()) {
            return null;
        }
        return new BraidResultSetMetaData(Failures.translating(() -> statement.describe(values.clone())));
    }

    @Override
    public ParameterMetaData getParameterMetaData() {
        return new BraidParameterMetaData(values.length);
    }
}
