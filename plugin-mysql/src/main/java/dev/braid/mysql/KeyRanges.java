package dev.braid.mysql;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Rows;
import dev.braid.spi.Split;
import dev.braid.spi.Syntax;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Cuts a table by its integer primary key. The parts share no snapshot, so a catalog has to ask for this. */
final class KeyRanges {
    static final String PROPERTY = "parallel_read_without_snapshot";

    private KeyRanges() {}

    static boolean areAllowed(CatalogContext catalog) {
        String value = catalog.properties().getOrDefault(PROPERTY, "false");
        if (!value.matches("(?i)true|false")) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY, PROPERTY + " must be true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    static List<Split> of(Connection connection, TableName table, int parts) throws SQLException {
        MySqlMetadata metadata = new MySqlMetadata();
        List<String> primaryKey = metadata.primaryKey(connection, table);
        boolean integer = !primaryKey.isEmpty()
                && metadata.columns(connection, table).stream()
                        .anyMatch(column -> column.name().equals(primaryKey.get(0))
                                && column.typeName().matches("\\w*int( unsigned)?"));
        if (!integer || parts < 2) {
            return List.of();
        }
        Syntax syntax = Syntax.quotingWith("`");
        String key = syntax.quote(primaryKey.get(0));
        String bounds =
                "SELECT COALESCE(MIN(" + key + "), 0), COALESCE(MAX(" + key + "), 0) FROM " + syntax.table(table);
        return Rows.query(
                        connection,
                        bounds,
                        row -> cut(key, new BigInteger(row.getString(1)), new BigInteger(row.getString(2)), parts))
                .get(0);
    }

    // The first and the last part are open, so that they hold the rows that are added meanwhile.
    private static List<Split> cut(String key, BigInteger min, BigInteger max, int parts) {
        BigInteger step = max.subtract(min).divide(BigInteger.valueOf(parts)).add(BigInteger.ONE);
        List<Split> splits = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            BigInteger from = min.add(step.multiply(BigInteger.valueOf(part)));
            String lower = key + " >= " + from;
            String upper = key + " < " + from.add(step);
            splits.add(new Split(part == 0 ? upper : part == parts - 1 ? lower : lower + " AND " + upper, ""));
        }
        return splits;
    }
}
