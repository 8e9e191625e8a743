package dev.braid.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.DbType;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import dev.braid.spi.Plugin;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import dev.braid.testkit.conformance.PushdownPage;
import dev.braid.testkit.standin.ReportedType;
import dev.braid.testkit.standin.StandInChecks;
import dev.braid.testkit.standin.Vendor;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** H2 in its SQL Server mode stands in for the server. */
class SqlServerStandInIT extends StandInChecks {
    private static final String NOTHING = "SELECT 1, 1, 1 WHERE CAST(? AS VARCHAR) || CAST(? AS VARCHAR) IS NULL";

    @Override
    protected Plugin plugin() {
        return new SqlServerPlugin();
    }

    @Override
    protected Vendor vendor() {
        return new Vendor(
                "MSSQLServer",
                DbType.sqlserver,
                Map.of(
                        "SET .*", "SET @ignored = 0",
                        ".*is_identity.*",
                                "SELECT 'C0' WHERE CAST(? AS VARCHAR) || CAST(? AS VARCHAR) = 'PUBLICNUMBERED'",
                        ".*(collation_name|sys.partitions).*", NOTHING),
                sql -> sql.replace(" COLLATE " + SqlServerSyntax.BINARY, "")
                        .replace("COUNT_BIG", "COUNT")
                        .replace("+ N'.'", "|| '.'"),
                Map.of());
    }

    @Override
    protected List<ReportedType> types() {
        return Stream.concat(SqlServerSamples.ALL.stream(), SqlServerSamples.GENERATED.stream())
                .toList();
    }

    @Override
    protected String url(int port) {
        return "jdbc:sqlserver://127.0.0.1:" + port + ";loginTimeout=1";
    }

    @Test
    void writesBracketsTopAndNationalText() {
        query("SELECT C0 FROM T WHERE C3 <> '名' ORDER BY C0 LIMIT 1")
                .returns("1")
                .sends("SELECT TOP 1 ", "[PUBLIC].[T]", "N'名'");
        assertThat(new SqlServerSyntax().quote("a]b")).isEqualTo("[a]]b]");
        assertThat(new SqlServerSyntax().text("a\\\nb")).isNull();
    }

    @Test
    void comparesTextByItsIndexAndThenExactly() {
        query("SELECT C0 FROM T WHERE C3 = 'oak'")
                .returns("1")
                .sends("t0.[C3] = 'oak' AND ", SqlServerSyntax.BINARY + " + N'.'");
    }

    @Test
    void aPassedQueryCannotEndItsTransaction() throws SQLException {
        for (String sql : List.of("SELECT 1 DELETE FROM t WHERE 1 = 1COMMIT", "select 1 exec('x')", "a_procedure")) {
            ReadRequest request = new ReadRequest(sql, List.of(), List.of(), false, true, null);
            assertThatThrownBy(() -> new SqlServerReads().open(null, request))
                    .hasMessageContaining("COMMIT, EXEC or SET");
        }
        ReadRequest plain = new ReadRequest("SELECT reset, committed FROM t", List.of(), List.of(), false, true, null);
        assertThat(new SqlServerReads().open(null, plain)).isNotNull();
    }

    @Test
    void hasNoTrueKeyword() throws SQLException {
        server().createTable("SWITCHES", List.of(SqlServerSamples.ALL.get(0), SqlServerSamples.ALL.get(5)));
        query("INSERT INTO SWITCHES VALUES (1, true), (2, false)").updates(2);
        query("SELECT C0 FROM SWITCHES WHERE C1 = true").returns("1").fetches(1).doesNotSend("true");
        query("SELECT C0 FROM SWITCHES WHERE NOT C1").returns("2").fetches(1).doesNotSend("true");
    }

    @Test
    void allowsIdentityValuesOnlyWhileItWritesThem() throws SQLException {
        server().createTable("NUMBERED", SqlServerSamples.ALL.subList(0, 2));
        query("INSERT INTO NUMBERED (C1) VALUES (1)").updates(1);
        query("INSERT INTO NUMBERED VALUES (7, 1)").updates(1);
        assertThat(server().statements().stream().filter(sql -> sql.startsWith("SET IDENTITY_INSERT")))
                .containsExactly(
                        "SET IDENTITY_INSERT [PUBLIC].[NUMBERED] ON", "SET IDENTITY_INSERT [PUBLIC].[NUMBERED] OFF");
    }

    @Test
    void bulkCopyKeepsConstraintsTriggersAndNulls() throws SQLException {
        SQLServerBulkCopyOptions options = BulkCopySink.options(false);
        assertThat(List.of(options.isCheckConstraints(), options.isFireTriggers(), options.isKeepNulls()))
                .containsOnly(true);
    }

    @Test
    void bulkCopyGetsEveryRowOfEveryBatch() {
        List<DataType> types = List.of(DataType.INT, DataType.datetime(3));
        List<Batch> batches = List.of(new Batch(types, 1), new Batch(types, 1));
        for (int row = 0; row < 3; row++) {
            batches.get(row / 2).column(0).append(row);
            batches.get(row / 2).column(1).append(row == 1 ? null : "2021-03-28 02:20:00.007");
        }
        SourceColumn column = new SourceColumn("c", "int", "int", Types.INTEGER, 10, 0, true, null);
        BulkRows rows = new BulkRows(List.of(column, column), batches);
        List<String> seen = new ArrayList<>();
        while (rows.next()) {
            seen.add(Arrays.toString(rows.getRowData()));
        }
        assertThat(seen).containsExactly("[0, 2021-03-28 02:20:00.007]", "[1, null]", "[2, 2021-03-28 02:20:00.007]");
    }

    @Test
    void pushesWhatTheDocsSay() throws IOException {
        PushdownPage.assertDescribes("SQL Server", dialect());
    }
}
