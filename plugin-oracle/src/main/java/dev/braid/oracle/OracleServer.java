package dev.braid.oracle;

import dev.braid.spi.Rows;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;

/**
 * What differs between servers.
 *
 * @param release ten times the major version, plus the minor; 0 for another product that speaks Oracle's SQL
 * @param charset the database's character set; ASCII for one that is not known here, which every one of them has
 */
record OracleServer(int release, Charset charset) {
    private static final Map<String, String> CHARSETS = Map.of(
            "AL32UTF8", "UTF-8",
            "WE8ISO8859P1", "ISO-8859-1",
            "WE8ISO8859P15", "ISO-8859-15",
            "WE8MSWIN1252", "windows-1252",
            "EE8MSWIN1250", "windows-1250",
            "CL8MSWIN1251", "windows-1251",
            "ZHS16GBK", "GBK",
            "ZHS32GB18030", "GB18030",
            "UTF8", "CESU-8");

    static OracleServer of(Connection connection) throws SQLException {
        DatabaseMetaData product = connection.getMetaData();
        boolean oracle = product.getDatabaseProductName().startsWith("Oracle");
        String charset = Rows.query(
                        connection,
                        "SELECT \"VALUE\" FROM NLS_DATABASE_PARAMETERS WHERE PARAMETER = 'NLS_CHARACTERSET'",
                        row -> row.getString(1))
                .get(0);
        return new OracleServer(
                oracle ? product.getDatabaseMajorVersion() * 10 + Math.min(9, product.getDatabaseMinorVersion()) : 0,
                Charset.forName(CHARSETS.getOrDefault(charset, "US-ASCII")));
    }

    /** Whether the order of its bytes is that of code points. */
    boolean isUtf8() {
        return charset.equals(StandardCharsets.UTF_8);
    }

    boolean hasFetchFirst() {
        return release >= 121;
    }

    boolean hasColumnCollations() {
        return release >= 122;
    }
}
