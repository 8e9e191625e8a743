package dev.braid.spi;

import dev.braid.spi.data.ColumnVector;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Binds one value to a statement. */
@FunctionalInterface
public interface ValueWriter {
    /** Binds a value that is not NULL. */
    void write(PreparedStatement statement, int parameter, ColumnVector source, int row) throws SQLException;
}
