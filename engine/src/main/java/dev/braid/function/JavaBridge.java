package dev.braid.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.data.BraidException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The DuckDB function that runs a {@link JavaCall} on each row. */
final class JavaBridge {
    private JavaBridge() {}

    static void install(Connection duckdb) throws SQLException {
        try (DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
                DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
            function.withName(JavaCall.FUNCTION)
                    .withParameter(text)
                    .withVarArgs(text)
                    .withReturnType(text)
                    .withVectorizedFunction(JavaBridge::apply)
                    .register(duckdb);
        }
    }

    private static void apply(DuckDBDataChunkReader input, DuckDBWritableVector output) {
        int rows = (int) input.rowCount();
        if (rows == 0) {
            return;
        }
        JavaCall call = JavaCall.ofHeader(input.vector(0).getString(0));
        List<DuckDBReadableVector> columns = IntStream.rangeClosed(
                        1, call.types().size())
                .mapToObj(input::vector)
                .toList();
        List<@Nullable String> texts = new ArrayList<>();
        byte[][] results = new byte[rows][];
        try {
            for (int row = 0; row < rows; row++) {
                texts.clear();
                for (DuckDBReadableVector column : columns) {
                    texts.add(column.isNull(row) ? null : column.getString(row));
                }
                String result = call.apply(texts);
                if (result != null) {
                    results[row] = result.getBytes(UTF_8);
                }
            }
        } catch (BraidException failure) {
            throw new IllegalStateException(LocalErrors.encode(failure), failure);
        }
        output.setStringUtf8Batch(0, results);
    }
}
