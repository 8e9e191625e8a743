package dev.braid.doris;

import dev.braid.doris.load.JsonText;
import dev.braid.doris.load.LoadOptions;
import dev.braid.spi.TableName;
import dev.braid.spi.WriteJob;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the writer block of a BitSail job. */
final class DorisJob {
    private static final List<String> REQUIRED =
            List.of("fe_hosts", "mysql_hosts", "user", "password", "db_name", "table_name");

    private DorisJob() {}

    static Optional<WriteJob> of(Map<String, String> writer) {
        if (!LoadOptions.WRITER_CLASS.equals(writer.get("class"))) {
            return Optional.empty();
        }
        for (String name : REQUIRED) {
            if (!writer.containsKey(name) || (writer.get(name).isBlank() && !name.equals("password"))) {
                throw new BraidException(ErrorCode.INVALID_PROPERTY, "job.writer needs " + name);
            }
        }
        Map<String, String> catalog = new HashMap<>(writer);
        List<String> columns = JsonText.objects("columns", writer.getOrDefault("columns", "[]")).stream()
                .map(column -> JsonText.text("columns", column.get("name")))
                .toList();
        catalog.remove("columns");
        LoadOptions options = new LoadOptions(catalog);
        if (options.replaces() && options.partitions().isEmpty()) {
            // BitSail replaces a whole table only if it has no partitions.
            String has = catalog.put("table_has_partition", "false");
            if (Boolean.parseBoolean(has)) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "BATCH_REPLACE needs partitions, since table_has_partition is true");
            }
        }
        catalog.put("plugin", DorisPlugin.NAME);
        catalog.putIfAbsent("jdbc_url", options.jdbcUrl("jdbc:mysql:///"));
        TableName table = new TableName(writer.getOrDefault("db_name", ""), writer.getOrDefault("table_name", ""));
        return Optional.of(new WriteJob(catalog, table, columns, options.replaces()));
    }
}
