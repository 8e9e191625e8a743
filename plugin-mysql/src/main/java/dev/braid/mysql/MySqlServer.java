package dev.braid.mysql;

import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * What differs between servers.
 *
 * @param collation the collation of literals and of converted text
 * @param maxPacket the most bytes in a statement
 * @param maxScale the most fraction digits in a DECIMAL
 * @param splitsZero whether 0 and -0 are two groups, as in MySQL 5.7
 */
record MySqlServer(String collation, int maxPacket, int maxScale, boolean splitsZero) {
    static MySqlServer of(Connection connection) throws SQLException {
        return Rows.query(
                        connection,
                        "SELECT COLLATION(CONVERT('' USING utf8mb4)), @@max_allowed_packet, VERSION() LIKE '%MariaDB%', VERSION() LIKE '5.%'",
                        row -> new MySqlServer(
                                row.getString(1), row.getInt(2), row.getBoolean(3) ? 38 : 30, row.getBoolean(4)))
                .get(0);
    }
}
