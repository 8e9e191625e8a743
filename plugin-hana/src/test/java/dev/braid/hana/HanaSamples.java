package dev.braid.hana;

import static dev.braid.testkit.conformance.TypeSample.of;
import static dev.braid.testkit.standin.ReportedType.row;

import dev.braid.testkit.standin.ReportedType;
import java.sql.Types;
import java.util.List;

/** HANA's types, as its driver is documented to report them. */
final class HanaSamples {
    static final List<ReportedType> ALL = List.of(
            row("INTEGER", Types.INTEGER, 10, 0, "INT", "INT", "-2147483648"),
            row("SMALLINT", Types.SMALLINT, 5, 0, "SMALLINT", "SMALLINT", "32767"),
            row("DECIMAL(9,2)", Types.DECIMAL, 9, 2, "DECIMAL(9,2)", "DECIMAL(9,2)", "1.50"),
            row("NVARCHAR(20)", Types.NVARCHAR, 20, null, "STRING", "VARCHAR(20)", "größe "),
            row("DATE", Types.DATE, 10, null, "DATE", "DATE", "2020-02-29"),
            row("BOOLEAN", Types.BOOLEAN, 1, null, "BOOLEAN", "BOOLEAN", "true"),
            row("TINYINT", Types.TINYINT, 3, 0, "SMALLINT", "SMALLINT", "255", "256", "-1"),
            row("BIGINT", Types.BIGINT, 19, 0, "BIGINT", "BIGINT", "9223372036854775807"),
            row(
                    "DECIMAL",
                    Types.DECIMAL,
                    34,
                    null,
                    "DECIMAL(38,10)",
                    "DECFLOAT(34)",
                    "41.7500000000",
                    "9".repeat(28) + ".1234567"),
            row("DECIMAL(34,0)", Types.DECIMAL, 34, 0, "DECIMAL(34,0)", "DECIMAL(34,0)", "9".repeat(34)),
            row(
                    "SMALLDECIMAL",
                    Types.DECIMAL,
                    16,
                    null,
                    "DECIMAL(38,10)",
                    "DECFLOAT(16)",
                    "0.1250000000",
                    "1234567890.1234567"),
            row("REAL", Types.REAL, 24, null, "FLOAT", "REAL", "0.7", "'NaN'"),
            row("DOUBLE", Types.DOUBLE, 53, null, "DOUBLE", "DOUBLE PRECISION", "0.1"),
            row("TIME", Types.TIME, 8, null, "STRING", "TIME", "03:04:05", "'03:04:05.5'"),
            row("SECONDDATE", Types.TIMESTAMP, 19, 0, "DATETIME(0)", "TIMESTAMP(0)", "2021-03-28 02:20:00"),
            row("TIMESTAMP", Types.TIMESTAMP, 27, 7, "DATETIME(7)", "TIMESTAMP(7)", "2021-03-28 02:20:00.1234567"),
            row("VARCHAR(6)", Types.VARCHAR, 6, null, "STRING", "VARCHAR(6)", "red"),
            row("ALPHANUM(6)", Types.NVARCHAR, 6, null, "STRING", "VARCHAR(6)", "red"),
            row("SHORTTEXT(6)", Types.NVARCHAR, 6, null, "STRING", "VARCHAR(6)", "red"),
            row("CHAR(6)", Types.CHAR, 6, null, "CHAR(6)", "CHAR(6)", "red", "'red '"),
            row("NCHAR(6)", Types.NCHAR, 6, null, "CHAR(6)", "CHAR(6)", "red"),
            row("NCLOB", Types.NCLOB, Integer.MAX_VALUE, null, "STRING", "CLOB", "red"),
            new ReportedType(
                    of("VARBINARY(3)", "STRING").value("x'00C3FF'", "0x00C3FF"),
                    Types.VARBINARY,
                    "VARBINARY",
                    3,
                    null,
                    "VARBINARY(3)"),
            new ReportedType(of("ST_POINT", "UNSUPPORTED"), Types.OTHER, "ST_POINT", 0, null, null));

    private HanaSamples() {}
}
