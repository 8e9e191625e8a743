package dev.braid.spi;

import dev.braid.spi.data.ColumnVector;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Moves one value out of a result. */
@FunctionalInterface
public interface ValueReader {
    /** Appends exactly one value, or NULL. A value that does not fit the vector's type is an error. */
    void read(ResultSet row, int column, ColumnVector target) throws SQLException;

    /** Reads a {@link java.sql.Array}, with a reader for its elements. */
    static ValueReader ofArray(ValueReader element) {
        return JdbcValues.arrayReader(element);
    }
}
