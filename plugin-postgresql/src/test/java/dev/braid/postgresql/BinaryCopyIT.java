package dev.braid.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.RowSink;
import dev.braid.spi.RowStream;
import dev.braid.spi.Rows;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.Split;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Binary COPY by itself, without the engine's own check that a table is as it was. */
class BinaryCopyIT {
    private static final TableName TABLE = new TableName("public", "t");

    private final TestDatabase database = ServerKind.POSTGRESQL.createDatabase();
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = database.connect();
    }

    @AfterEach
    void close() throws SQLException {
        try (database) {
            connection.close();
        }
    }

    @Test
    void decimalsOfEveryShapeKeepTheirDigits() throws SQLException {
        Random random = new Random(1);
        for (int scale : new int[] {0, 1, 2, 3, 4, 10, 17, 18, 19, 37, 38}) {
            DataType type = DataType.decimal(scale < 18 && scale % 2 == 1 ? 18 : 38, scale);
            SourceColumn column = create(PostgresqlSyntax.typeName(type));
            Batch batch = new Batch(List.of(type), 0);
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < 500; i++) {
                BigInteger digits = new BigInteger(random.nextInt(128), random)
                        .multiply(BigInteger.TEN.pow(random.nextInt(2) * random.nextInt(type.precision())))
                        .mod(BigInteger.TEN.pow(type.precision()));
                BigDecimal value = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
                batch.column(0).append(value);
                expected.add(value.toPlainString());
            }
            write(column, batch);

            assertThat(Rows.query(connection, "TABLE t", row -> row.getString(1)))
                    .isEqualTo(expected);
            assertThat(read(connection, column, type, null)).isEqualTo(expected);
        }
    }

    @Test
    void aColumnOfAnotherTypeIsNeitherMisreadNorMiswritten() throws SQLException {
        SourceColumn column = create("int");
        Rows.execute(connection, "ALTER TABLE t ALTER v TYPE real; INSERT INTO t VALUES (1.5)");
        Batch batch = new Batch(List.of(DataType.INT), 1);
        batch.column(0).append(7);

        assertThatThrownBy(() -> read(connection, column, DataType.INT, null))
                .isInstanceOfSatisfying(
                        BraidException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SCHEMA_CHANGED));
        assertThatThrownBy(() -> write(column, batch))
                .isInstanceOfSatisfying(
                        BraidException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SCHEMA_CHANGED));
    }

    @Test
    void thePartsOfATableSeeOneMoment() throws SQLException {
        SourceColumn column = create("int");
        Rows.execute(
                connection,
                "ALTER TABLE t ADD filler char(1000) DEFAULT ''; INSERT INTO t SELECT generate_series(1, 12000)");
        Server server = Server.of(connection);
        List<Split> splits = new PostgresqlReads(server, new PostgresqlSyntax(server)).split(connection, TABLE, 3);
        database.execute("UPDATE t SET v = 0 WHERE v % 10 = 0; DELETE FROM t WHERE v % 10 = 1");

        List<String> values = new ArrayList<>(read(connection, column, DataType.INT, splits.get(0)));
        for (Split split : splits.subList(1, 3)) {
            try (Connection other = database.connect()) {
                values.addAll(read(other, column, DataType.INT, split));
            }
        }
        assertThat(values)
                .isEqualTo(IntStream.rangeClosed(1, 12_000)
                        .mapToObj(Integer::toString)
                        .toList());
    }

    private SourceColumn create(@Nullable String type) throws SQLException {
        Rows.execute(connection, "DROP TABLE IF EXISTS t; CREATE TABLE t (v " + type + ")");
        return new PostgresqlMetadata().columns(connection, TABLE).get(0);
    }

    private void write(SourceColumn column, Batch batch) throws SQLException {
        List<WriteRequest.Target> targets = List.of(
                new WriteRequest.Target(column, TypeMapping.of(batch.column(0).type())));
        WriteRequest request = new WriteRequest(
                TABLE, targets, WriteRequest.Mode.APPEND, List.of(), Map.of(), false, Syntax.quotingWith("\""));
        try (RowSink sink = new PostgresqlWriter(connection, request, new PostgresqlMetadata())) {
            sink.write(batch);
            sink.finish();
        }
    }

    private static List<String> read(Connection connection, SourceColumn column, DataType type, @Nullable Split split)
            throws SQLException {
        String sql = "SELECT v FROM t" + (split == null ? "" : " WHERE " + split.condition());
        List<ReadRequest.Output> outputs = List.of(new ReadRequest.Output("v", TypeMapping.of(type), column));
        List<String> values = new ArrayList<>();
        try (RowStream rows =
                new PostgresqlReader(connection, new ReadRequest(sql, List.of(), outputs, false, false, split))) {
            for (boolean more = true; more; ) {
                Batch batch = new Batch(List.of(type), 0);
                more = rows.fill(batch);
                IntStream.range(0, batch.rowCount())
                        .forEach(row ->
                                values.add(batch.column(0).getDecimal(row).toPlainString()));
            }
        }
        return values;
    }
}
