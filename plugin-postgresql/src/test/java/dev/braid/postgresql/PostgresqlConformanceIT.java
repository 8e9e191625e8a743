package dev.braid.postgresql;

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

class PostgresqlConformanceIT extends PluginConformance {
    private static final String UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

    @Override
    protected TestDatabase createDatabase() {
        TestDatabase database = ServerKind.POSTGRESQL.createDatabase();
        database.execute(
                "CREATE EXTENSION citext",
                "CREATE EXTENSION hstore",
                "CREATE EXTENSION ltree",
                "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
                "CREATE TYPE mood AS ENUM ('sad', 'Ok', 'happy')",
                "CREATE TYPE pair AS (a int, b int)",
                "CREATE DOMAIN price AS numeric(7,2)",
                "CREATE DOMAIN low_price AS price CHECK (VALUE < 100)",
                "CREATE DOMAIN counts AS int[]");
        return database;
    }

    @Override
    protected List<TypeSample> samples() {
        return Stream.of(numbers(), times(), texts(), printed(), arrays())
                .flatMap(List::stream)
                .toList();
    }

    private static List<TypeSample> numbers() {
        return List.of(
                of("boolean", "BOOLEAN").value("true", "true").value("false", "false"),
                of("bit(1)", "BOOLEAN").value("B'1'", "true").value("B'0'", "false"),
                of("smallint", "SMALLINT").value("-32768", "-32768").refusing("32768"),
                of("integer", "INT").value("2147483647", "2147483647").refusing("1.5"),
                of("bigint", "BIGINT").value("-9223372036854775808", "-9223372036854775808"),
                of("smallserial", "SMALLINT"),
                of("serial", "INT"),
                of("bigserial", "BIGINT"),
                of("oid", "BIGINT").value("4294967295", "4294967295").refusing("-1"),
                of("numeric(15,2)", "DECIMAL(15,2)")
                        .value("-0.05", "-0.05")
                        .value("9999999999999.99", "9999999999999.99")
                        .refusing("0.001"),
                of("numeric(38,1)", "DECIMAL(38,1)")
                        .value("-1e36", "-1" + "0".repeat(36) + ".0")
                        .value("10000", "10000.0"),
                of("numeric(3,-2)", "DECIMAL(5,0)").value("12300", "12300").refusing("150"),
                of("numeric(2,4)", "DECIMAL(4,4)").value("0.0012", "0.0012").refusing("0.1"),
                of("numeric(50,2)", "STRING")
                        .value("1e45", "1" + "0".repeat(45) + ".00")
                        .refusing("'0.001'"),
                of("numeric", "DECIMAL(38,10)")
                        .value("41.75", "41.7500000000")
                        .value("-1e20", "-1" + "0".repeat(20) + ".0000000000"),
                of("low_price", "DECIMAL(7,2)").value("99.99", "99.99").refusing("100"),
                of("money", "DECIMAL(19,2)").value("48250.75", "48250.75").value("'-12.5'", "-12.50"),
                of("real", "FLOAT").value("0.7", "0.7").value("'NaN'", "NaN"),
                of("double precision", "DOUBLE").value("0.1", "0.1").value("'-Infinity'", "-Infinity"));
    }

    private static List<TypeSample> times() {
        return List.of(
                of("date", "DATE")
                        .value("'1582-10-09'", "1582-10-09")
                        .value("'0300-03-09 BC'", "-0299-03-09")
                        .value("'0001-02-29 BC'", "0000-02-29")
                        .value("'12000-01-01'", "12000-01-01")
                        .value("'infinity'", "infinity")
                        .value("'-infinity'", "-infinity")
                        .refusing("'-5000-01-01'"),
                of("timestamp", "DATETIME(6)")
                        .value("'2021-03-28 02:20:00.000123'", "2021-03-28 02:20:00.000123")
                        .value("'0044-03-15 12:00:00 BC'", "-0043-03-15 12:00:00.000000")
                        .value("'-infinity'", "-infinity"),
                of("timestamp(0)", "DATETIME(0)")
                        .value("'1969-12-31 23:59:59'", "1969-12-31 23:59:59")
                        .refusing("'2020-01-01 00:00:00.5'"),
                of("timestamptz(3)", "DATETIME(3)")
                        .value("'2020-01-01 05:30:00.5+05:30'", "2020-01-01 00:00:00.500")
                        .value("'0044-03-15 12:00:00+00 BC'", "-0043-03-15 12:00:00.000")
                        .value("'infinity'", "infinity"),
                of("time(1)", "STRING")
                        .value("'24:00'", "24:00:00")
                        .value("'01:02:03.4'", "01:02:03.4")
                        .refusing("'01:02:03.45'"),
                of("timetz", "STRING").value("'01:02:03+05:30'", "01:02:03+05:30"),
                of("interval", "STRING").value("'1 year -2 days 3 hours'", "1 year -2 days +03:00:00"));
    }

    private static List<TypeSample> texts() {
        return List.of(
                of("text", "STRING").value("'Mango '", "Mango ").value("''", ""),
                of("text COLLATE \"C\"", "STRING").value("'Zoo'", "Zoo"),
                of("text COLLATE \"de-x-icu\"", "STRING").value("'ä'", "ä"),
                of("text COLLATE caseless", "STRING").value("'oak'", "oak").value("'ÖAK'", "ÖAK"),
                of("citext", "STRING").value("'oak'", "oak").value("'OAK'", "OAK"),
                of("varchar(3)", "STRING").value("'a😀 '", "a😀 ").refusing("'abc '"),
                of("char(6)", "CHAR(6)").value("'red'", "red").value("''", "").refusing("'red '"),
                of("char(4) COLLATE caseless", "CHAR(4)").value("'oak'", "oak").value("'OAK'", "OAK"),
                of("bpchar", "STRING").value("'a  '", "a"),
                of("\"char\"", "STRING").value("'r'", "r").refusing("'rr'"),
                of("name", "STRING").value("'pg_class'", "pg_class").refusing("repeat('n', 64)"),
                of("mood", "STRING")
                        .value("'sad'", "sad")
                        .value("'Ok'", "Ok")
                        .value("'happy'", "happy")
                        .refusing("'glum'"),
                of("uuid", "STRING").value("'" + UUID + "'", UUID).refusing("'a0'"),
                of("bytea", "STRING")
                        .value("'\\x00c3ff'", "0x00C3FF")
                        .value("''", "0x")
                        .refusing("'text'"));
    }

    private static List<TypeSample> printed() {
        return List.of(
                same("json", "{\"a\":  1}"),
                same("jsonb", "{\"a\": [1, \"\\\\\"]}"),
                same("xml", "<a>b</a>"),
                same("hstore", "\"a\"=>\"b\""),
                same("ltree", "a.b"),
                same("int4range", "[1,5)"),
                same("bit(3)", "101"),
                same("varbit", "0010"),
                same("inet", "192.168.0.1").value("'10.1.0.0/16'", "10.1.0.0/16"),
                same("cidr", "10.0.0.1/32"),
                same("macaddr", "08:00:2b:01:02:03"),
                same("macaddr8", "08:00:2b:01:02:03:04:05"),
                same("point", "(1.5,2)"),
                same("line", "{1,2,3}"),
                same("lseg", "[(1,2),(3,4)]"),
                same("box", "(3,4),(1,2)"),
                same("path", "[(1,2),(3,4)]"),
                same("polygon", "((1,2),(3,4),(5,0))"),
                same("circle", "<(1,2),3>"),
                of("tsvector", "UNSUPPORTED"),
                of("pair", "UNSUPPORTED"));
    }

    private static List<TypeSample> arrays() {
        return List.of(
                of("int[]", "ARRAY<INT>").value("'{}'", "[]").value("'{4,NULL}'", "[4, NULL]"),
                of("counts", "ARRAY<INT>").value("'{1}'", "[1]"),
                of("price[]", "ARRAY<DECIMAL(7,2)>").value("'{1.5}'", "[1.50]"),
                of("boolean[]", "ARRAY<BOOLEAN>").value("'{t,f}'", "[true, false]"),
                of("float8[]", "ARRAY<DOUBLE>").value("'{0.1,NaN}'", "[0.1, \"NaN\"]"),
                of("text[]", "ARRAY<STRING>")
                        .value("ARRAY['NULL', NULL, 'a\"\\{,']", "[\"NULL\", NULL, \"a\\\"\\\\{,\"]"),
                of("char(3)[]", "ARRAY<CHAR(3)>").value("'{a}'", "[\"a\"]"),
                of("date[]", "ARRAY<DATE>").value("'{0300-03-09 BC,infinity}'", "[\"-0299-03-09\", \"infinity\"]"),
                of("timestamptz(0)[]", "ARRAY<DATETIME(0)>")
                        .value("'{2020-01-01 01:00+01}'", "[\"2020-01-01 00:00:00\"]"),
                of("bytea[]", "ARRAY<STRING>").value("ARRAY['\\xff'::bytea]", "[\"0xFF\"]"),
                of("mood[]", "ARRAY<STRING>").value("'{sad}'", "[\"sad\"]"),
                of("uuid[]", "ARRAY<STRING>").value("'{" + UUID + "}'", "[\"" + UUID + "\"]"),
                of("pair[]", "UNSUPPORTED"));
    }

    /** A type that is read as the text that it is written in. */
    private static TypeSample same(String type, String text) {
        return of(type, "STRING").value("'" + text + "'", text);
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("PostgreSQL", source().dialect());
    }
}
