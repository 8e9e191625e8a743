package dev.braid.oceanbase;

import static dev.braid.testkit.conformance.TypeSample.of;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.TypeSample;
import java.util.List;

/** The whole kit for a tenant in MySQL mode, through OceanBase's own driver. */
abstract class MySqlModeChecks extends PluginConformance {
    @Override
    protected List<String> nativeSetup() {
        return List.of("SET NAMES utf8mb4");
    }

    @Override
    protected List<TypeSample> samples() {
        return List.of(
                of("tinyint(1)", "TINYINT").value("7", "7"),
                of("tinyint unsigned", "SMALLINT").value("255", "255").refusing("256", "-1"),
                of("int", "INT").value("-2147483648", "-2147483648"),
                of("int unsigned", "BIGINT").value("4000000000", "4000000000"),
                of("bigint unsigned", "LARGEINT").value("18000000000000000001", "18000000000000000001"),
                of("float", "FLOAT").value("0.7", "0.7"),
                of("double", "DOUBLE").value("0.1", "0.1"),
                of("decimal(9,2)", "DECIMAL(9,2)").value("1.5", "1.50"),
                of("date", "DATE").value("'1215-06-15'", "1215-06-15"),
                of("datetime(6)", "DATETIME(6)").value("'2021-03-28 02:20:00.000123'", "2021-03-28 02:20:00.000123"),
                of("year", "SMALLINT").value("1987", "1987"),
                of("time(3)", "STRING").value("'03:04:05.678'", "03:04:05.678"),
                of("char(6)", "CHAR(6)").value("'red'", "red"),
                of("varchar(20)", "VARCHAR(20)").value("'名字 😀 '", "名字 😀 "),
                of("text", "STRING").value("'red'", "red"),
                of("json", "STRING").value("'[1, 2]'", "[1, 2]"),
                of("bit(1)", "BOOLEAN").value("1", "true"),
                of("varbinary(3)", "STRING").value("x'00C3FF'", "0x00C3FF"),
                of("geometry", "UNSUPPORTED"));
    }
}
