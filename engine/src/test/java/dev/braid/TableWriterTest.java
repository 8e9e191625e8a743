package dev.braid;

import static dev.braid.TestEngine.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.RowSink;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.Writes;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TableWriterTest {
    private static final String COUNT = "SELECT count(*) FROM shop.t";

    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @BeforeEach
    void createTable() throws SQLException {
        engine.atSource("CREATE TABLE shop.t(seq int AUTO_INCREMENT, id int, name varchar(3) DEFAULT 'new')");
    }

    @Test
    void rowsAndBatchesArriveInOrderAtTheCommit() throws SQLException {
        try (TableWriter writer = engine.session().writer("h2.shop.`t`", List.of("ID"), Map.of())) {
            assertThat(writer.columns()).containsExactly(new Column("id", DataType.INT));
            IntStream.rangeClosed(1, 5000).forEach(writer::write);
            Batch batch = new Batch(List.of(DataType.BIGINT), 1);
            batch.column(0).append(5001);
            writer.write(batch);
            assertThat(engine.fromSource(COUNT)).containsExactly("0");

            assertThat(writer.commit()).isEqualTo(5001);
            assertFails(() -> writer.write(1), ErrorCode.CLOSED);
        }

        assertThat(engine.fromSource(COUNT + " WHERE seq = id AND name = 'new'"))
                .containsExactly("5001");
    }

    @Test
    void closingWithoutACommitGivesTheRowsUp() throws SQLException {
        try (TableWriter writer = writer(WriteRequest.Mode.APPEND)) {
            IntStream.range(0, 5000).forEach(id -> writer.write(id, "a"));
        }

        assertThat(engine.fromSource(COUNT)).containsExactly("0");
    }

    @Test
    void aValueThatDoesNotFitEndsTheWrite() throws SQLException {
        try (TableWriter writer = writer(WriteRequest.Mode.APPEND)) {
            writer.write(1, "oak");

            assertFails(() -> writer.write(2, "birch"), ErrorCode.VALUE_OUT_OF_RANGE, "'name'", "VARCHAR(3)");
            assertFails(writer::commit, ErrorCode.VALUE_OUT_OF_RANGE);
        }

        assertThat(engine.fromSource(COUNT)).containsExactly("0");
    }

    @Test
    void aRowNeedsAValueForEachColumn() {
        try (TableWriter writer = writer(WriteRequest.Mode.APPEND)) {
            assertFails(() -> writer.write(1), ErrorCode.INVALID_PARAMETER, "2 columns");
        }
    }

    @Test
    void anOverwritingWriterReplacesTheRows() throws SQLException {
        engine.atSource("INSERT INTO shop.t(id) VALUES (1)");

        try (TableWriter writer = writer(WriteRequest.Mode.OVERWRITE)) {
            writer.write(2, "elm");
            writer.commit();
        }

        assertThat(engine.fromSource("SELECT id FROM shop.t")).containsExactly("2");
    }

    @Test
    void aLoneStreamedRowReachesTheSinkWithoutAnotherCall() throws Exception {
        CompletableFuture<Integer> arrived = new CompletableFuture<>();
        engine.restart(
                Braid.builder(),
                dialect -> dialect.with(new Writes() {
                    @Override
                    public RowSink open(Connection connection, WriteRequest request) {
                        return new WatchedSink(arrived);
                    }
                }));

        try (TableWriter writer = writer(WriteRequest.Mode.STREAM)) {
            writer.write(1, "oak");

            assertThat(arrived).succeedsWithin(Duration.ofSeconds(20)).isEqualTo(1);
        }
    }

    private TableWriter writer(WriteRequest.Mode mode) {
        return engine.session().writer("h2.shop.t", List.of("id", "name"), Map.of(), mode);
    }

    private record WatchedSink(CompletableFuture<Integer> arrived) implements RowSink {
        @Override
        public void write(Batch batch) {
            arrived.complete(batch.rowCount());
        }

        @Override
        public long finish() {
            return arrived.join();
        }

        @Override
        public void cancel() {}

        @Override
        public void close() {}
    }
}
