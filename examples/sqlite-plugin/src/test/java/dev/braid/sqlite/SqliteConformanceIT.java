package dev.braid.sqlite;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class SqliteConformanceIT extends PluginConformance {
    @TempDir
    static Path directory;

    @Override
    protected TestDatabase createDatabase() {
        return TestDatabase.at("jdbc:sqlite:" + directory.resolve("test.db") + "?synchronous=off", "", "", "main");
    }

    @Override
    protected List<TypeSample> samples() {
        return List.of(
                TypeSample.of("INTEGER", "BIGINT")
                        .value("9223372036854775807", "9223372036854775807")
                        .value("'-7'", "-7"),
                TypeSample.of("TINYINT", "BIGINT").value("300", "300").refusing("1.5"),
                TypeSample.of("BOOLEAN", "BOOLEAN").value("TRUE", "true").value("0", "false"),
                TypeSample.of("REAL", "DOUBLE")
                        .value("0.1", "0.1")
                        .value("9e999", "Infinity")
                        .refusing("CAST('NaN' AS DOUBLE)"),
                TypeSample.of("DECIMAL(20,2)", "DECIMAL(20,2)")
                        .value("1234567890123.45", "1234567890123.45")
                        .value("-3", "-3.00")
                        .refusing("12345678901234.56", "0.001"),
                TypeSample.of("NUMERIC", "DECIMAL(38,10)").value("0.7", "0.7000000000"),
                TypeSample.of("TEXT", "STRING")
                        .value("'größe 😀'", "größe 😀")
                        .value("'007'", "007")
                        .value("''", ""),
                TypeSample.of("VARCHAR(2) COLLATE NOCASE", "STRING")
                        .value("'oak'", "oak")
                        .value("'OAK'", "OAK"),
                TypeSample.of("TEXT COLLATE RTRIM", "STRING").value("'k'", "k").value("'k '", "k "),
                TypeSample.of("JSON", "STRING")
                        .value("'{\"a\": 1}'", "{\"a\": 1}")
                        .refusing("'007'"),
                TypeSample.of("BLOB", "STRING").value("x'00c3ff'", "0x00C3FF").refusing("'text'"),
                TypeSample.of("DATE", "DATE").value("'1582-10-09'", "1582-10-09"),
                TypeSample.of("DATETIME", "DATETIME(6)")
                        .value("'2021-03-28T02:20:00.5'", "2021-03-28 02:20:00.500000"));
    }
}
