package dev.braid.oceanbase;

import static dev.braid.testkit.standin.ReportedType.row;

import com.alibaba.druid.DbType;
import dev.braid.spi.Plugin;
import dev.braid.testkit.standin.ReportedType;
import dev.braid.testkit.standin.StandInChecks;
import dev.braid.testkit.standin.Vendor;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** H2 in its Oracle mode stands in for a tenant in Oracle mode, whose driver reports other type codes than Oracle's. */
class OracleModeStandInIT extends StandInChecks {
    @Override
    protected Plugin plugin() {
        return new OceanBasePlugin();
    }

    @Override
    protected Vendor vendor() {
        return new Vendor(
                "Oracle",
                DbType.oceanbase_oracle,
                Map.of(
                        "ALTER SESSION .*", "SET @ignored = 0",
                        ".*NLS_DATABASE_PARAMETERS.*", "SELECT 'AL32UTF8'",
                        ".*ALL_TABLES.*", "SELECT 5 WHERE CAST(? AS VARCHAR) || CAST(? AS VARCHAR) > ''"),
                sql -> sql,
                Map.of("getDatabaseProductName", "OceanBase"));
    }

    @Override
    protected List<ReportedType> types() {
        return List.of(
                row("NUMBER(9)", Types.DECIMAL, 9, 0, "INT", "NUMERIC(9)", "7"),
                row("NUMBER(4)", Types.DECIMAL, 4, 0, "SMALLINT", "NUMERIC(4)", "7"),
                row("NUMBER(9,2)", Types.DECIMAL, 9, 2, "DECIMAL(9,2)", "NUMERIC(9,2)", "1.50"),
                row("VARCHAR2(20)", Types.VARCHAR, 20, null, "STRING", "VARCHAR(20)", "red", "''"),
                row("DATE", Types.TIMESTAMP, 7, null, "DATETIME(0)", "TIMESTAMP(0)", "2021-03-28 02:20:00"),
                row("NUMBER", Types.DECIMAL, 0, -127, "DECIMAL(38,10)", "DECFLOAT", "41.7500000000"),
                row("TIMESTAMP(3)", Types.OTHER, 11, 3, "DATETIME(3)", "TIMESTAMP(3)", "2021-03-28 02:20:00.007"),
                row("NCHAR(6)", Types.OTHER, 6, null, "STRING", "CHAR(6)", "red"));
    }

    @Override
    protected String url(int port) {
        return "jdbc:oceanbase://127.0.0.1:" + port + "/demo";
    }

    @Test
    void limitsByRownum() {
        query("SELECT C0 FROM T ORDER BY C0 DESC LIMIT 1").returns("5").sends("ROWNUM <= 1");
    }
}
