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
 */
record MySqlServer(String collation, int maxPacket, int maxScale) {
    static MySqlServer of(Connection connection) throws SQLException {
        return Rows.query(
                        connection,
                        "SELECT COLLATION(CONVERT('' USING utf8mb4)), @@max_allowed_packet, VERSION() LIKE '%MariaDB%'",
                        row -> new MySqlServer(row.getString(1), row.getInt(2), row.getBoolean(3) ? 38 : 30))
                .get(0);
    }
}
