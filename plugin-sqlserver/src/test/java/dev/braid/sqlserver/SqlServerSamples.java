package dev.braid.sqlserver;

import static dev.braid.testkit.conformance.TypeSample.of;
import static dev.braid.testkit.standin.ReportedType.row;

import dev.braid.testkit.standin.ReportedType;
import java.sql.Types;
import java.util.List;

/** SQL Server's types, as its driver is documented to report them. */
final class SqlServerSamples {
    static final List<ReportedType> ALL = List.of(
            number("int", Types.INTEGER, 10, 0, "INT", "-2147483648"),
            number("smallint", Types.SMALLINT, 5, 0, "SMALLINT", "32767"),
            number("decimal(9,2)", Types.DECIMAL, 9, 2, "DECIMAL(9,2)", "1.50"),
            new ReportedType(
                    of("nvarchar(20)", "STRING").value("N'名字 😀 '", "名字 😀 ").refusing("repeat('😀', 11)"),
                    Types.NVARCHAR,
                    "nvarchar",
                    20,
                    null,
                    "VARCHAR(20)"),
            row("date", Types.DATE, 10, 0, "DATE", "DATE", "1215-06-15"),
            new ReportedType(of("bit", "BOOLEAN").value("1", "true"), Types.BIT, "bit", 1, 0, "BOOLEAN"),
            new ReportedType(
                    of("tinyint", "SMALLINT").value("255", "255").refusing("256", "-1"),
                    Types.TINYINT,
                    "tinyint",
                    3,
                    0,
                    "SMALLINT"),
            number("bigint", Types.BIGINT, 19, 0, "BIGINT", "9223372036854775807"),
            number("numeric(38,0)", Types.NUMERIC, 38, 0, "DECIMAL(38,0)", "9".repeat(38)),
            number("money", Types.DECIMAL, 19, 4, "DECIMAL(19,4)", "48250.7500"),
            number("smallmoney", Types.DECIMAL, 10, 4, "DECIMAL(10,4)", "12.5000"),
            number("real", Types.REAL, 24, 0, "FLOAT", "0.7"),
            new ReportedType(
                    of("float", "DOUBLE").value("0.1", "0.1").refusing("'NaN'"),
                    Types.DOUBLE,
                    "float",
                    53,
                    null,
                    "DOUBLE PRECISION"),
            row("datetime2(7)", Types.TIMESTAMP, 27, 7, "DATETIME(7)", "TIMESTAMP(7)", "9999-12-31 23:59:59.9999999"),
            row(
                    "datetime",
                    Types.TIMESTAMP,
                    23,
                    3,
                    "DATETIME(3)",
                    "TIMESTAMP(3)",
                    "2021-03-28 02:20:00.007",
                    "'2020-01-01 00:00:00.001'",
                    "'1700-01-01'"),
            row(
                    "smalldatetime",
                    Types.TIMESTAMP,
                    16,
                    0,
                    "DATETIME(0)",
                    "TIMESTAMP(0)",
                    "2020-01-02 03:04:00",
                    "'2020-01-02 03:04:05'"),
            row("time(3)", Types.TIME, 12, 3, "STRING", "VARCHAR", "03:04:05.678", "'03:04:05.6789'"),
            row("datetimeoffset(3)", -155, 30, 3, "STRING", "VARCHAR", "2020-01-02 03:04:05.678 +05:30"),
            text("char(6)", Types.CHAR, 6, "'red '", "'名'"),
            text("nchar(6)", Types.NCHAR, 6, "'red '"),
            text("varchar(6)", Types.VARCHAR, 6, "'名'", "'red    '"),
            text("varchar(max)", Types.VARCHAR, Integer.MAX_VALUE, "'名'"),
            text("text", Types.LONGVARCHAR, Integer.MAX_VALUE, "'名'"),
            text("ntext", Types.LONGNVARCHAR, Integer.MAX_VALUE / 2),
            text("xml", Types.LONGNVARCHAR, Integer.MAX_VALUE),
            row(
                    "uniqueidentifier",
                    Types.CHAR,
                    36,
                    0,
                    "STRING",
                    "VARCHAR",
                    "6F9619FF-8B86-D011-B42D-00C04FC964FF",
                    "'6F9619FF-8B86-D011-B42D-00C04FC964FFmore'"),
            new ReportedType(
                    of("binary(3)", "STRING").value("0x00C3FF", "0x00C3FF").refusing("x'00'"),
                    Types.BINARY,
                    "binary",
                    3,
                    null,
                    "BINARY(3)"),
            new ReportedType(
                    of("varbinary(max)", "STRING").value("0xFE80", "0xFE80"),
                    Types.VARBINARY,
                    "varbinary",
                    Integer.MAX_VALUE,
                    null,
                    "VARBINARY"),
            new ReportedType(of("sql_variant", "UNSUPPORTED"), -156, "sql_variant", 8000, null, null),
            new ReportedType(of("geography", "UNSUPPORTED"), Types.VARBINARY, "geography", 0, null, null));

    /** Types whose values the server makes, which the kit cannot fill. */
    static final List<ReportedType> GENERATED = List.of(
            new ReportedType(of("int identity", "INT"), Types.INTEGER, "int identity", 10, 0, null),
            new ReportedType(
                    of("numeric(12) identity", "DECIMAL(12,0)"), Types.NUMERIC, "numeric() identity", 12, 0, null),
            new ReportedType(of("rowversion", "STRING"), Types.BINARY, "timestamp", 8, null, null),
            new ReportedType(of("sysname", "STRING"), Types.NVARCHAR, "sysname", 128, null, null));

    private SqlServerSamples() {}

    private static ReportedType number(String declared, int code, int size, int scale, String braid, String value) {
        return row(declared, code, size, scale, braid, braid.equals("FLOAT") ? "REAL" : braid, value);
    }

    private static ReportedType text(String declared, int code, int size, String... refused) {
        return row(declared, code, size, null, "STRING", "VARCHAR", "red", refused);
    }
}
