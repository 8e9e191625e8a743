package dev.braid.clickhouse;

import static dev.braid.testkit.conformance.TypeSample.of;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClickHouseConformanceIT extends PluginConformance {
    private static final String UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

    @Override
    protected TestDatabase createDatabase() {
        return ServerKind.CLICKHOUSE.createDatabase();
    }

    @Override
    protected List<TypeSample> samples() {
        return Stream.of(numbers(), times(), texts(), others())
                .flatMap(List::stream)
                .toList();
    }

    private static List<TypeSample> numbers() {
        return List.of(
                of("Bool", "BOOLEAN").value("true", "true").value("false", "false"),
                same("Int8", "TINYINT", "-128").refusing("128", "NULL"),
                same("Int16", "SMALLINT", "-32768"),
                same("Int32", "INT", "-2147483648"),
                same("Int64", "BIGINT", "-9223372036854775808"),
                same("Int128", "LARGEINT", "-170141183460469231731687303715884105728"),
                same("UInt8", "SMALLINT", "255").refusing("256", "-1"),
                same("Nullable(UInt16)", "INT", "65535").refusing("65536"),
                same("UInt32", "BIGINT", "4294967295").refusing("4294967296"),
                same("UInt64", "LARGEINT", "18446744073709551615").refusing("18446744073709551616", "-1"),
                same("UInt128", "STRING", "340282366920938463463374607431768211455")
                        .refusing("'-1'", "'1.5'", "'x'"),
                same("Int256", "STRING", "-" + "9".repeat(76)).refusing("repeat('9', 77)"),
                same("UInt256", "STRING", "9".repeat(77)),
                same("Decimal(9, 2)", "DECIMAL(9,2)", "-9999999.99").refusing("0.001", "10000000"),
                same("Decimal64(9)", "DECIMAL(18,9)", "0.000000001"),
                same("Decimal(38, 0)", "DECIMAL(38,0)", "-" + "9".repeat(38)),
                same("Decimal(50, 2)", "STRING", "9".repeat(48) + ".10").refusing("'0.001'", "repeat('9', 49)"),
                of("Float32", "FLOAT").value("0.7", "0.7").value("nan", "NaN"),
                of("Float64", "DOUBLE")
                        .value("0.1", "0.1")
                        .value("-inf", "-Infinity")
                        .value("-nan", "NaN")
                        .value("-0.0", "0"));
    }

    private static List<TypeSample> times() {
        return List.of(
                same("Date", "DATE", "2149-06-06").refusing("'1969-12-31'", "'2149-06-07'"),
                same("Date32", "DATE", "1900-01-01").refusing("'1899-12-31'", "'2300-01-01'"),
                same("DateTime('UTC')", "DATETIME(0)", "2106-02-07 06:28:15")
                        .refusing("'1969-12-31 23:59:59'", "'2106-02-07 06:28:16'"),
                of("DateTime('Asia/Kolkata')", "DATETIME(0)").value("'2020-01-01 05:30:00'", "2020-01-01 00:00:00"),
                of("DateTime64(3, 'America/Lima')", "DATETIME(3)")
                        .value("'1969-12-31 18:59:59.5'", "1969-12-31 23:59:59.500")
                        .refusing("'2020-01-01 00:00:00.0001'"),
                same("DateTime64(9, 'UTC')", "DATETIME(9)", "1960-03-28 02:20:00.000000123")
                        .refusing("'2263-01-01'"));
    }

    private static List<TypeSample> texts() {
        return List.of(
                same("String", "STRING", "a😀 ").value("''", ""),
                same("LowCardinality(Nullable(String))", "STRING", "oak"),
                same("FixedString(4)", "STRING", "ab").refusing("'abcde'", "'ab\\0'"),
                same("Enum8('sad' = -1, 'it\\'s, (\\\\)' = 2, '5' = 3)", "STRING", "sad")
                        .value("2", "it's, (\\)")
                        .value("3", "5")
                        .refusing("'glum'", "'2'"),
                same("Nullable(Enum16('b' = 1, 'a' = 1000))", "STRING", "a").value("'b'", "b"),
                same("UUID", "STRING", UUID).refusing("'a0'"),
                same("Nullable(IPv4)", "STRING", "192.168.0.255").refusing("'1.2.3'", "'1.2.3.256'"),
                same("IPv6", "STRING", "2001:db8::ff00:0:0:1")
                        .value("'::'", "::")
                        .value("'::1'", "::1")
                        .value("'1:0:2:3:4:5:0:0'", "1:0:2:3:4:5::")
                        .value("'::ffff:1.2.3.4'", "::ffff:1.2.3.4")
                        .refusing("'host'", "'1::2::3'"),
                same("JSON", "STRING", "{\"a\":\"b\"}"));
    }

    private static List<TypeSample> others() {
        return List.of(
                of("Array(Nullable(UInt8))", "ARRAY<SMALLINT>")
                        .value("[]", "[]")
                        .value("[255, NULL]", "[255, NULL]")
                        .refusing("[256]"),
                of("Array(LowCardinality(String))", "ARRAY<STRING>")
                        .value("['a', '']", "[\"a\", \"\"]")
                        .refusing("['a', NULL]", "NULL"),
                of("Array(DateTime('Asia/Tokyo'))", "ARRAY<DATETIME(0)>").value("[0]", "[\"1970-01-01 00:00:00\"]"),
                of("SimpleAggregateFunction(sum, Int64)", "BIGINT").value("5", "5"),
                of("Array(Array(Int8))", "UNSUPPORTED"),
                of("Map(String, Int8)", "UNSUPPORTED"),
                of("Tuple(Int8, String)", "UNSUPPORTED"));
    }

    /** A type that is read as the text that it is written in. */
    private static TypeSample same(String type, String braidType, String text) {
        return of(type, braidType).value("'" + text + "'", text);
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("ClickHouse", source().dialect());
    }
}
