package dev.braid.testkit.conformance;

import dev.braid.spi.data.DataType;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.TestInstance;

/** One topic of the kit. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Checks {
    final SourceUnderTest source;
    final TestEngine engine;

    Checks(SourceUnderTest source) {
        this.source = source;
        this.engine = source.engine();
    }

    /** A new table of id, c0 INT and c1 VARCHAR(20), with so many rows of {@link #row}. */
    final String table(int rows) {
        String table =
                source.createTable(List.of(source.columnType(DataType.INT), source.columnType(DataType.varchar(20))));
        if (rows > 0) {
            source.write(table, IntStream.range(0, rows).mapToObj(Checks::row).toList());
        }
        return table;
    }

    static List<Object> row(int id) {
        return List.of(id, id % 3, "row " + id);
    }
}
