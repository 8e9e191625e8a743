package dev.braid.db2;

import static dev.braid.testkit.conformance.TypeSample.of;
import static dev.braid.testkit.standin.ReportedType.row;

import dev.braid.testkit.standin.ReportedType;
import java.sql.Types;
import java.util.List;

/** Db2's types, as its driver is documented to report them. */
final class Db2Samples {
    static final List<ReportedType> ALL = List.of(
            row("INTEGER", Types.INTEGER, 10, 0, "INT", "INT", "-2147483648"),
            row("SMALLINT", Types.SMALLINT, 5, 0, "SMALLINT", "SMALLINT", "32767"),
            row("DECIMAL(9,2)", Types.DECIMAL, 9, 2, "DECIMAL(9,2)", "DECIMAL(9,2)", "1.50"),
            row("VARCHAR(20)", Types.VARCHAR, 20, null, "VARCHAR(20)", "VARCHAR(20)", "größe ", "repeat('ö', 11)"),
            row("DATE", Types.DATE, 10, null, "DATE", "DATE", "2020-02-29", "'10000-01-01'"),
            row("BOOLEAN", Types.BOOLEAN, 1, null, "BOOLEAN", "BOOLEAN", "true"),
            row("BIGINT", Types.BIGINT, 19, 0, "BIGINT", "BIGINT", "9223372036854775807"),
            row("REAL", Types.REAL, 24, null, "FLOAT", "REAL", "0.7", "'NaN'"),
            row("DOUBLE", Types.DOUBLE, 53, null, "DOUBLE", "DOUBLE PRECISION", "0.1", "'Infinity'"),
            row(
                    "DECFLOAT(16)",
                    Types.OTHER,
                    16,
                    null,
                    "DECIMAL(38,10)",
                    "DECFLOAT(16)",
                    "41.7500000000",
                    "1234567890.1234567"),
            row("TIMESTAMP(0)", Types.TIMESTAMP, 19, 0, "DATETIME(0)", "TIMESTAMP(0)", "2021-03-28 02:20:00"),
            row("TIMESTAMP", Types.TIMESTAMP, 26, 6, "DATETIME(6)", "TIMESTAMP(6)", "2021-03-28 02:20:00.000123"),
            row("TIMESTAMP(12)", Types.TIMESTAMP, 32, 12, "DATETIME(9)", null, "2020-01-02 03:04:05.123456789"),
            row("TIME", Types.TIME, 8, 0, "STRING", "TIME", "03:04:05", "'03:04:05.5'"),
            row("CHAR(6)", Types.CHAR, 6, null, "CHAR(6)", "CHAR(6)", "red", "'red '"),
            row("LONG VARCHAR", Types.LONGVARCHAR, 32_700, null, "VARCHAR(32700)", "VARCHAR", "red"),
            row("GRAPHIC(6)", Types.CHAR, 12, null, "STRING", "CHAR(6)", "red", "'red '"),
            row("VARGRAPHIC(6)", Types.VARCHAR, 12, null, "STRING", "VARCHAR(6)", "red", "'red    '"),
            row("LONG VARGRAPHIC", Types.LONGVARCHAR, 32_700, null, "STRING", "VARCHAR", "red"),
            row("CLOB", Types.CLOB, 1 << 20, null, "STRING", "CLOB", "red"),
            row("XML", Types.SQLXML, 0, null, "STRING", "CLOB", "<a/>"),
            bytes("CHAR(3) FOR BIT DATA", "CHAR () FOR BIT DATA", Types.BINARY),
            bytes("VARCHAR(3) FOR BIT DATA", "VARCHAR() FOR BIT DATA", Types.VARBINARY),
            bytes("BLOB", "BLOB", Types.BLOB));

    private Db2Samples() {}

    private static ReportedType bytes(String declared, String name, int code) {
        return new ReportedType(
                of(declared, "STRING").value("BX'00C3FF'", "0x00C3FF").refusing("'text'"),
                code,
                name,
                3,
                null,
                "VARBINARY(3)");
    }
}
