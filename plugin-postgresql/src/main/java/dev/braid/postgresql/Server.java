package dev.braid.postgresql;

import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * What the dialect needs to know of a server and its database.
 *
 * @param version the major version
 * @param utf8 whether the database is in UTF-8, where the collation "C" is code point order
 * @param sortsBytes whether the database's default collation is as good as "C"
 * @param moneyScale the fraction digits of {@code money}, which the server's locale decides
 */
record Server(int version, boolean utf8, boolean sortsBytes, int moneyScale) {
    // Servers before 15 have no datlocprovider, which to_jsonb turns into a NULL.
    private static final String FACTS = """
            SELECT current_setting('server_encoding') = 'UTF8',
                   CASE coalesce(to_jsonb(d) ->> 'datlocprovider', 'c')
                       WHEN 'c' THEN d.datcollate IN ('C', 'POSIX') WHEN 'b' THEN true ELSE false END,
                   scale(0::money::numeric)
            FROM pg_catalog.pg_database d WHERE d.datname = current_database()""";

    static Server of(Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        return Rows.query(
                        connection,
                        FACTS,
                        row -> new Server(version, row.getBoolean(1), row.getBoolean(2), row.getInt(3)))
                .get(0);
    }

    /** Whether a long {@code = ANY} is a hash lookup, and not a search through the array for each row. */
    boolean hashesArrays() {
        return version >= 14;
    }

    /** Whether the collation {@code pg_c_utf8} is there, which changes case by Unicode's simple mapping. */
    boolean mapsCaseSimply() {
        return version >= 17;
    }

    /** Whether a range of {@code ctid} reads only its own pages. */
    boolean scansPageRanges() {
        return version >= 14;
    }
}
