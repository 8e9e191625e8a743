package dev.braid.spi;

import java.sql.Connection;
import java.sql.SQLException;

/** All that is particular to one source. Start from {@link #standard} and replace the parts that differ. */
public record Dialect(
        Metadata metadata, TypeMappings types, Syntax syntax, Pushdown pushdown, Reads reads, Writes writes) {

    /** A dialect that relies on JDBC alone, and pushes down only what is exact everywhere. */
    public static Dialect standard(CatalogContext catalog, Connection connection) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString();
        return new Dialect(
                new Metadata() {},
                TypeMappings.standard(catalog).build(),
                Syntax.quotingWith(quote == null || quote.isBlank() ? "\"" : quote),
                Pushdown.standard().build(),
                new Reads() {},
                new Writes() {});
    }

    public Dialect with(Metadata other) {
        return new Dialect(other, types, syntax, pushdown, reads, writes);
    }

    public Dialect with(TypeMappings other) {
        return new Dialect(metadata, other, syntax, pushdown, reads, writes);
    }

    public Dialect with(Syntax other) {
        return new Dialect(metadata, types, other, pushdown, reads, writes);
    }

    public Dialect with(Pushdown other) {
        return new Dialect(metadata, types, syntax, other, reads, writes);
    }

    public Dialect with(Reads other) {
        return new Dialect(metadata, types, syntax, pushdown, other, writes);
    }

    public Dialect with(Writes other) {
        return new Dialect(metadata, types, syntax, pushdown, reads, other);
    }
}
