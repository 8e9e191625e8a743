package dev.braid.mysql;

import static dev.braid.testkit.conformance.TypeSample.of;

import dev.braid.testkit.conformance.TypeSample;
import java.util.List;
import java.util.stream.Stream;

/** The type table that MySQL and MariaDB share. */
final class MySqlSamples {
    /** Lets the tests' own statements store zero dates. */
    static final List<String> LENIENT = List.of("SET sql_mode = '', time_zone = '+00:00'");

    private static final List<TypeSample> SHARED = List.of(
            of("boolean", "TINYINT").value("7", "7").value("-3", "-3"),
            of("tinyint", "TINYINT").value("-128", "-128").refusing("128"),
            of("smallint", "SMALLINT").value("32767", "32767"),
            of("mediumint", "INT").value("-8388608", "-8388608").refusing("8388608"),
            of("int", "INT").value("-2147483648", "-2147483648"),
            of("bigint", "BIGINT").value("-9223372036854775808", "-9223372036854775808"),
            of("tinyint unsigned", "SMALLINT").value("255", "255").refusing("256", "-1"),
            of("smallint unsigned", "INT").value("65535", "65535").refusing("65536"),
            of("mediumint unsigned", "INT").value("16777215", "16777215").refusing("16777216"),
            of("int unsigned", "BIGINT").value("4294967295", "4294967295").refusing("4294967296"),
            of("int(6) zerofill", "BIGINT").value("42", "42"),
            of("bigint unsigned", "LARGEINT")
                    .value("18446744073709551615", "18446744073709551615")
                    .refusing("18446744073709551616", "-1"),
            of("float", "FLOAT")
                    .value("0.7", "0.7")
                    .value("16777216", "16777216")
                    .value("3.4028234e38", "3.4028235e+38")
                    .refusing("CAST('NaN' AS FLOAT)"),
            of("float(7,2)", "FLOAT").value("1.1", "1.1").refusing("1.125"),
            of("double", "DOUBLE")
                    .value("0.30000000000000004e0", "0.30000000000000004")
                    .value("-1.5e300", "-1.5e+300"),
            of("double(10,2)", "DOUBLE").value("1.1", "1.1").refusing("1.125"),
            of("decimal(15,2)", "DECIMAL(15,2)").value("-0.05", "-0.05").refusing("0.001"),
            of("decimal(38,10)", "DECIMAL(38,10)")
                    .value("1234567890123456789012345678.0123456789", "1234567890123456789012345678.0123456789"),
            of("decimal(5,2) unsigned", "DECIMAL(6,2)")
                    .value("999.99", "999.99")
                    .refusing("1000", "-1"),
            of("decimal(38,0) unsigned", "STRING").value("12", "12"),
            of("decimal(65,30)", "STRING").value("1.5", "1.5" + "0".repeat(29)).refusing("'1e-31'", "'one'"),
            of("date", "DATE")
                    .value("'1582-10-09'", "1582-10-09")
                    .value("'0000-01-01'", "0000-01-01")
                    .readOnlyValue("'0000-00-00'", "NULL")
                    .readOnlyValue("'2020-00-15'", "NULL")
                    .readOnlyValue("'2020-05-00'", "NULL"),
            of("datetime", "DATETIME(0)")
                    .value("'9999-12-31 23:59:59'", "9999-12-31 23:59:59")
                    .readOnlyValue("'0000-00-00 00:00:00'", "NULL")
                    .refusing("'2020-01-01 00:00:00.5'"),
            of("datetime(6)", "DATETIME(6)")
                    .value("'2021-03-28 02:20:00.000123'", "2021-03-28 02:20:00.000123")
                    .readOnlyValue("'2020-01-00 10:00:00'", "NULL"),
            of("timestamp(3) NULL", "DATETIME(3)")
                    .value("'2021-03-28 02:20:00.120'", "2021-03-28 02:20:00.120")
                    .readOnlyValue("0", "NULL")
                    .refusing("'1969-12-31 00:00:00'"),
            of("year", "SMALLINT").value("1987", "1987").value("0", "0").refusing("87", "1900"),
            of("time(2)", "STRING").value("'-838:00:00.5'", "-838:00:00.50").refusing("'10:00:00.125'", "'1000'"),
            of("char(5)", "CHAR(5)").value("'ab  '", "ab").refusing("'ab '"),
            of("varchar(20)", "VARCHAR(20)").value("'😀 '", "😀 "),
            of("varchar(20) COLLATE utf8mb4_general_ci", "VARCHAR(20)").value("'Oak'", "Oak"),
            of("varchar(20) COLLATE utf8mb4_bin", "VARCHAR(20)").value("'k  '", "k  "),
            of("varchar(20) CHARACTER SET utf8", "VARCHAR(20)")
                    .value("'名字'", "名字")
                    .refusing("'😀'"),
            of("varchar(20) CHARACTER SET latin1", "VARCHAR(20)")
                    .value("'größe'", "größe")
                    .refusing("'名'"),
            of("varchar(20) CHARACTER SET utf16", "VARCHAR(20)").value("'😀'", "😀"),
            of("varchar(20) CHARACTER SET gbk", "VARCHAR(20)").value("'名字'", "名字"),
            of("tinytext", "STRING").value("'a'", "a").refusing("concat('a', repeat(' ', 300))"),
            of("text", "STRING").value("'a'", "a"),
            of("mediumtext", "STRING").value("''", ""),
            of("longtext", "STRING").value("'😀'", "😀"),
            of("enum('small','it''s','b\\\\c','2')", "STRING")
                    .value("'it''s'", "it's")
                    .value("'b\\\\c'", "b\\c")
                    .value("'2'", "2")
                    .refusing("'SMALL'", "'1'", "''"),
            of("set('a','b')", "STRING").value("'b,a'", "a,b").value("''", "").refusing("'A'", "'3'"),
            of("bit", "BOOLEAN").value("1", "true").value("0", "false"),
            of("bit(9)", "STRING").value("256", "0x0100").value("1", "0x0001").refusing("'0x0200'", "'101'"),
            of("binary(3)", "STRING").value("x'00c3ff'", "0x00C3FF").refusing("x'00'", "'abc'"),
            of("varbinary(4)", "STRING")
                    .value("x''", "0x")
                    .value("x'5c27'", "0x5C27")
                    .refusing("x'0102030405'"),
            of("tinyblob", "STRING").value("x'fe80'", "0xFE80"),
            of("blob", "STRING").value("x'fe80'", "0xFE80"),
            of("mediumblob", "STRING").value("x'00'", "0x00"),
            of("longblob", "STRING").value("x'0a'", "0x0A"),
            of("geometry", "UNSUPPORTED"));

    private MySqlSamples() {}

    static List<TypeSample> and(TypeSample... more) {
        return Stream.concat(SHARED.stream(), Stream.of(more)).toList();
    }
}
