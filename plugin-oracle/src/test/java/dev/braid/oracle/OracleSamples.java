package dev.braid.oracle;

import static dev.braid.testkit.conformance.TypeSample.of;

import dev.braid.testkit.standin.ReportedType;
import java.sql.Types;
import java.util.List;

/** Oracle's types, as its driver is documented to report them. */
final class OracleSamples {
    static final List<ReportedType> ALL = List.of(
            number("NUMBER(9)", 9, 0, "INT", "-999999999"),
            number("NUMBER(4)", 4, 0, "SMALLINT", "9999"),
            number("NUMBER(9,2)", 9, 2, "DECIMAL(9,2)", "1.50"),
            new ReportedType(
                    of("VARCHAR2(20)", "STRING").value("'größe '", "größe ").refusing("''"),
                    Types.VARCHAR,
                    "VARCHAR2",
                    20,
                    null,
                    "VARCHAR(20)"),
            new ReportedType(
                    of("DATE", "DATETIME(0)")
                            .value("TIMESTAMP '2021-03-28 02:20:00'", "2021-03-28 02:20:00")
                            .refusing("'1582-10-09'", "'2020-01-01 00:00:00.5'"),
                    Types.TIMESTAMP,
                    "DATE",
                    7,
                    null,
                    "TIMESTAMP(0)"),
            number("NUMBER(2)", 2, 0, "TINYINT", "-99"),
            number("NUMBER(18)", 18, 0, "BIGINT", "999999999999999999"),
            number("NUMBER(19)", 19, 0, "LARGEINT", "9999999999999999999"),
            number("INTEGER", 38, 0, "LARGEINT", "9".repeat(38)),
            new ReportedType(
                    of("NUMBER(2,5)", "DECIMAL(5,5)")
                            .value("0.00099", "0.00099")
                            .refusing("0.001"),
                    Types.NUMERIC,
                    "NUMBER",
                    2,
                    5,
                    "NUMERIC(5,5)"),
            new ReportedType(
                    of("NUMBER(3,-2)", "INT").value("99900", "99900").refusing("150"),
                    Types.NUMERIC,
                    "NUMBER",
                    3,
                    -2,
                    "NUMERIC(5)"),
            new ReportedType(of("NUMBER(38,127)", "STRING"), Types.NUMERIC, "NUMBER", 38, 127, null),
            new ReportedType(
                    of("NUMBER", "DECIMAL(38,10)").value("41.75", "41.7500000000"),
                    Types.NUMERIC,
                    "NUMBER",
                    0,
                    -127,
                    "DECFLOAT"),
            new ReportedType(
                    of("FLOAT", "DOUBLE").value("0.5", "0.5").refusing("'NaN'"),
                    Types.FLOAT,
                    "FLOAT",
                    126,
                    null,
                    "DOUBLE PRECISION"),
            new ReportedType(of("BINARY_FLOAT", "FLOAT").value("0.7f", "0.7"), 100, "BINARY_FLOAT", 4, null, "REAL"),
            new ReportedType(
                    of("BINARY_DOUBLE", "DOUBLE").value("BINARY_DOUBLE_NAN", "NaN"),
                    101,
                    "BINARY_DOUBLE",
                    8,
                    null,
                    "DOUBLE PRECISION"),
            time("TIMESTAMP(9)", Types.TIMESTAMP, 9, "TIMESTAMP(9)", "2020-01-02 03:04:05.123456789", ""),
            time(
                    "TIMESTAMP(6) WITH TIME ZONE",
                    -101,
                    6,
                    "TIMESTAMP(6) WITH TIME ZONE",
                    "2020-01-02 03:04:05.000006",
                    " +00:00"),
            time(
                    "TIMESTAMP(3) WITH LOCAL TIME ZONE",
                    -102,
                    3,
                    "TIMESTAMP(3) WITH TIME ZONE",
                    "2020-01-02 03:04:05.006",
                    " +00:00"),
            text("CHAR(6)", Types.CHAR, "CHAR", 6, "CHAR(6)"),
            text("NCHAR(6)", Types.NCHAR, "NCHAR", 6, "CHAR(6)"),
            text("NVARCHAR2(6)", Types.NVARCHAR, "NVARCHAR2", 6, "VARCHAR(6)"),
            text("LONG", Types.LONGVARCHAR, "LONG", 0, "CLOB"),
            text("CLOB", Types.CLOB, "CLOB", 4000, "CLOB"),
            text("NCLOB", Types.NCLOB, "NCLOB", 4000, "CLOB"),
            bytes("RAW(4)", Types.VARBINARY, "RAW"),
            bytes("LONG RAW", Types.LONGVARBINARY, "LONG RAW"),
            bytes("BLOB", Types.BLOB, "BLOB"),
            new ReportedType(
                    of("INTERVAL YEAR(2) TO MONTH", "STRING").value("INTERVAL '1-2' YEAR TO MONTH", "1-2"),
                    -103,
                    "INTERVAL YEAR(2) TO MONTH",
                    2,
                    0,
                    null),
            new ReportedType(
                    of("INTERVAL DAY(2) TO SECOND(3)", "STRING").refusing("'1 2:3:4.5678'"),
                    -104,
                    "INTERVAL DAY(2) TO SECOND(3)",
                    2,
                    3,
                    null),
            new ReportedType(of("BFILE", "UNSUPPORTED"), -13, "BFILE", 530, null, null));

    private OracleSamples() {}

    private static ReportedType number(String declared, int size, int scale, String braid, String value) {
        return new ReportedType(
                of(declared, braid).value(value, value),
                Types.NUMERIC,
                "NUMBER",
                size,
                scale,
                "NUMERIC(" + size + "," + scale + ")");
    }

    private static ReportedType time(String declared, int code, int digits, String h2, String value, String zone) {
        return new ReportedType(
                of(declared, "DATETIME(" + digits + ")").value("TIMESTAMP '" + value + zone + "'", value),
                code,
                declared,
                11,
                digits,
                h2);
    }

    private static ReportedType text(String declared, int code, String name, int size, String h2) {
        return new ReportedType(
                of(declared, "STRING").value("'red'", "red").refusing("''"), code, name, size, null, h2);
    }

    private static ReportedType bytes(String declared, int code, String name) {
        return new ReportedType(
                of(declared, "STRING").value("HEXTORAW('00C3FF')", "0x00C3FF").refusing("x''", "'text'"),
                code,
                name,
                4,
                null,
                "VARBINARY");
    }
}
