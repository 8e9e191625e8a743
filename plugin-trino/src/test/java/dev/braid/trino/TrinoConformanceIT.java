package dev.braid.trino;

import static dev.braid.testkit.conformance.TypeSample.of;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** On the memory connector, which holds every type. */
class TrinoConformanceIT extends PluginConformance {
    private static final String UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

    @Override
    protected TestDatabase createDatabase() {
        return ServerKind.TRINO.createDatabase();
    }

    @Override
    protected boolean changesRows() {
        return false;
    }

    // The driver's threads cannot be stopped, and end after a minute without work.
    @Override
    protected Duration threadEndLimit() {
        return Duration.ofSeconds(90);
    }

    // The server turns names to lower case.
    @Override
    protected List<String> awkwardNames() {
        return super.awkwardNames().stream()
                .filter(name -> !name.equals("MixedCase"))
                .toList();
    }

    @Override
    protected List<TypeSample> samples() {
        return Stream.concat(
                        sharedSamples().stream(),
                        Stream.of(
                                of("timestamp(0)", "DATETIME(0)")
                                        .value("TIMESTAMP '1969-12-31 23:59:59'", "1969-12-31 23:59:59"),
                                of("timestamp(9)", "DATETIME(9)")
                                        .value(
                                                "TIMESTAMP '2021-03-28 02:20:00.000000123'",
                                                "2021-03-28 02:20:00.000000123"),
                                of("timestamp(12)", "DATETIME(9)")
                                        .value("TIMESTAMP '2020-01-01 00:00:00.5'", "2020-01-01 00:00:00.500000000"),
                                of("timestamp(6) with time zone", "DATETIME(6)")
                                        .value(
                                                "TIMESTAMP '2020-01-01 05:30:00.5 +05:30'",
                                                "2020-01-01 00:00:00.500000"),
                                of("time(1)", "STRING")
                                        .value("TIME '01:02:03.4'", "01:02:03.4")
                                        .refusing("'01:02:03.45'"),
                                of("array(time(0))", "ARRAY<STRING>")
                                        .value("ARRAY[TIME '01:02:03']", "[\"01:02:03\"]")))
                .toList();
    }

    /** The types that Presto has too. */
    static List<TypeSample> sharedSamples() {
        return List.of(
                of("boolean", "BOOLEAN").value("true", "true").value("false", "false"),
                of("tinyint", "TINYINT").value("TINYINT '-128'", "-128").refusing("128"),
                of("smallint", "SMALLINT").value("SMALLINT '-32768'", "-32768"),
                of("integer", "INT").value("2147483647", "2147483647").refusing("1.5"),
                of("bigint", "BIGINT").value("9223372036854775807", "9223372036854775807"),
                of("decimal(15,2)", "DECIMAL(15,2)")
                        .value("DECIMAL '-0.05'", "-0.05")
                        .refusing("0.001"),
                of("decimal(38,0)", "DECIMAL(38,0)").value("DECIMAL '" + "9".repeat(38) + "'", "9".repeat(38)),
                of("real", "FLOAT").value("REAL '0.7'", "0.7").value("CAST(nan() AS real)", "NaN"),
                of("double", "DOUBLE").value("1e-1", "0.1").value("-infinity()", "-Infinity"),
                of("date", "DATE")
                        .value("DATE '1215-06-15'", "1215-06-15")
                        .value("DATE '1582-10-09'", "1582-10-09")
                        .refusing("'infinity'"),
                of("timestamp", "DATETIME(3)")
                        .value("TIMESTAMP '2021-03-28 02:20:00.123'", "2021-03-28 02:20:00.123")
                        .refusing("'2020-01-01 00:00:00.0001'"),
                of("timestamp with time zone", "DATETIME(3)")
                        .value(
                                "TIMESTAMP '2021-10-31 01:30:00 UTC' AT TIME ZONE 'Europe/Berlin'",
                                "2021-10-31 01:30:00.000"),
                of("varchar", "STRING").value("'a😀 '", "a😀 ").value("''", ""),
                of("varchar(3)", "STRING").value("'abc'", "abc").refusing("'abc '"),
                of("char(6)", "CHAR(6)").value("CAST('red' AS char(6))", "red").refusing("'red '"),
                of("varbinary", "STRING").value("X'00c3ff'", "0x00C3FF").refusing("'text'", "'ab00'"),
                of("json", "STRING").value("JSON '{\"a\": 1}'", "{\"a\":1}").refusing("'{'"),
                of("uuid", "STRING").value("UUID '" + UUID + "'", UUID).refusing("'a0'"),
                of("ipaddress", "STRING").value("IPADDRESS '10.0.0.1'", "10.0.0.1"),
                of("array(integer)", "ARRAY<INT>").value("ARRAY[]", "[]").value("ARRAY[4, NULL]", "[4, NULL]"),
                of("array(decimal(20,1))", "ARRAY<DECIMAL(20,1)>")
                        .value("ARRAY[DECIMAL '1234567890123456789.1']", "[1234567890123456789.1]"),
                of("array(varchar)", "ARRAY<STRING>").value("ARRAY['null', NULL]", "[\"null\", NULL]"),
                of("array(date)", "ARRAY<DATE>").value("ARRAY[DATE '1582-10-09']", "[\"1582-10-09\"]"),
                of("array(array(integer))", "UNSUPPORTED"),
                of("map(varchar, integer)", "UNSUPPORTED"),
                of("row(a integer)", "UNSUPPORTED"));
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes(nameInTheDocs(), source().dialect());
    }

    String nameInTheDocs() {
        return "Trino";
    }
}
