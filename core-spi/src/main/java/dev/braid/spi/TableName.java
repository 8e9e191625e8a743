package dev.braid.spi;

import java.io.Serializable;

/** A table, as its source spells it. The database is whatever level the source's {@link Metadata} lists. */
public record TableName(String database, String table) implements Serializable {
    @Override
    public String toString() {
        return database + "." + table;
    }
}
