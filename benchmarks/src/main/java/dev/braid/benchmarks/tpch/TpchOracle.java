package dev.braid.benchmarks.tpch;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Properties;
import java.util.stream.Collectors;
import org.duckdb.DuckDBDriver;

/** A plain DuckDB, filled straight from the generator, that answers the queries with none of Braid's code. */
public final class TpchOracle {
    private TpchOracle() {}

    /** A connection to a new database that holds the tables under their bare names. The caller closes it. */
    public static Connection open(double scale) throws SQLException, IOException {
        Connection oracle = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
        Path file = Files.createTempFile("tpch", ".tsv");
        try (Statement statement = oracle.createStatement()) {
            for (String table : TpchData.TABLES) {
                try (PrintWriter lines = new PrintWriter(file.toFile(), StandardCharsets.UTF_8)) {
                    TpchData.generate(
                            TpchTable.getTable(table),
                            scale,
                            row -> lines.println(
                                    Arrays.stream(row).map(Object::toString).collect(Collectors.joining("\t"))));
                }
                statement.execute("CREATE TABLE " + table + " (" + TpchData.columns(table) + ")");
                statement.execute("COPY " + table + " FROM '" + file.toString().replace("'", "''")
                        + "' (DELIMITER '\t', HEADER false)");
            }
        } finally {
            Files.delete(file);
        }
        return oracle;
    }
}
