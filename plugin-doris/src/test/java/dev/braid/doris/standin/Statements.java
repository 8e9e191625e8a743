package dev.braid.doris.standin;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs Doris's own statements on the stand-in's tables. Each has a twin in MySQL, which answers the queries. */
final class Statements {
    private static final String TABLE = "(?:`?\\w+`?\\.)?`?(\\w+)`?";
    private static final String OK = "DO 0";

    private final StandIn cluster;
    private Matcher match;

    Statements(StandIn cluster) {
        this.cluster = cluster;
    }

    /** The statement that makes MySQL give Doris's answer. */
    String translate(String sql) throws IOException {
        synchronized (cluster) {
            cluster.statements.add(sql);
            try {
                return sql.startsWith("SHOW") ? show(sql) : change(sql);
            } catch (IllegalArgumentException e) {
                return "SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1105, MESSAGE_TEXT = "
                        + literal("errCode = 2, detailMessage = " + e.getMessage());
            }
        }
    }

    private String show(String sql) {
        if (sql.equals("SHOW VARIABLES LIKE 'version_comment'")) {
            return "SELECT 'version_comment', 'Doris version stand-in'";
        } else if (is(sql, "SHOW FULL COLUMNS FROM " + TABLE)) {
            Table table = table();
            return select(
                    List.of("Field", "Type", "Collation", "`Null`", "`Key`"),
                    table.columns.stream()
                            .map(column -> List.of(
                                    column.name(),
                                    column.type(),
                                    "",
                                    column.nullable() ? "YES" : "NO",
                                    table.keys.contains(column.name()) ? "YES" : "NO"))
                            .toList());
        } else if (is(sql, "SHOW CREATE TABLE " + TABLE)) {
            return "SELECT 't', " + literal(table().definition());
        } else if (is(sql, "SHOW TEMPORARY PARTITIONS FROM " + TABLE)) {
            return select(
                    List.of("PartitionName"),
                    table().temporaries.keySet().stream().map(List::of).toList());
        }
        return sql;
    }

    private String change(String sql) throws IOException {
        if (sql.startsWith("SET time_zone") && sql.contains("return_object_data_as_binary = true")) {
            return "SET NAMES utf8mb4 COLLATE utf8mb4_0900_bin";
        } else if (is(sql, "CREATE TABLE " + TABLE + " LIKE " + TABLE + "(?: WITH ROLLUP)?")) {
            require(!cluster.strikes(Fault.DDL_FAILS), "Failed to find enough backends");
            Table like = cluster.table(match.group(2));
            return create(new Table(like.columnsDdl, like.clauses));
        } else if (is(sql, "CREATE TABLE " + TABLE + " \\((.*?)\\) ((?:\\w+ KEY|DISTRIBUTED BY).*)")) {
            return create(new Table(match.group(2), match.group(3)));
        } else if (is(sql, "DROP TABLE (?:IF EXISTS )?" + TABLE + "(?: FORCE)?")) {
            cluster.tables.remove(match.group(1));
            return "DROP TABLE IF EXISTS " + twin(match.group(1));
        } else if (is(sql, "INSERT OVERWRITE TABLE " + TABLE + "(.*)")) {
            cluster.account.execute("DELETE FROM " + twin(match.group(1)));
            return "INSERT INTO " + twin(match.group(1)) + match.group(2);
        } else if (is(sql, "ALTER TABLE " + TABLE + " (.*)")) {
            return alter(table(), match.group(2));
        }
        // The twin of an ARRAY of text holds what this function would give.
        return sql.replaceAll("ARRAY_MAP\\(x -> HEX\\(x\\), ([^()]*)\\)", "$1")
                .replaceAll("(HLL|BITMAP)_FROM_BASE64", "FROM_BASE64")
                .replaceAll("AS LARGEINT\\)", "AS DECIMAL(39,0))")
                .replaceAll(" NULLS (FIRST|LAST)", "");
    }

    private String alter(Table table, String change) throws IOException {
        if (is(change, "SET \\(\"dynamic_partition.enable\" = \"(\\w+)\"\\)")) {
            table.dynamic = Boolean.parseBoolean(match.group(1));
        } else if (is(
                change,
                "ADD (TEMPORARY )?PARTITION (?:IF NOT EXISTS )?`?(\\w+)`? VALUES \\[\\((.*)\\), \\((.*)\\)\\)")) {
            boolean temporary = match.group(1) != null;
            Table.Partition added = Table.Partition.of(match.group(3), match.group(4));
            require(!cluster.strikes(Fault.DDL_FAILS), "Failed to find enough backends");
            require(temporary || !table.dynamic, "Cannot add partition on a Dynamic Partition Table");
            require(
                    (temporary ? table.temporaries : table.partitions)
                            .values().stream().noneMatch(added::overlaps),
                    "Range is intersected");
            (temporary ? table.temporaries : table.partitions).put(match.group(2), added);
        } else if (is(change, "DROP TEMPORARY PARTITION IF EXISTS (\\w+)")) {
            table.temporaries.remove(match.group(1));
        } else {
            require(!cluster.strikes(Fault.SWAP_FAILS), "Table's state is not NORMAL");
            swap(table, change);
            if (cluster.strikes(Fault.SWAP_REPLY_LOST)) {
                throw new IOException("The reply is lost");
            }
        }
        return OK;
    }

    private void swap(Table table, String change) {
        if (is(change, "REPLACE WITH TABLE (\\w+) PROPERTIES \\('swap' = 'false'\\)")) {
            table.partitions.putAll(table().partitions);
            cluster.tables.remove(match.group(1));
            cluster.account.execute("DROP TABLE " + twin(match.group(1)));
            return;
        }
        require(is(change, "REPLACE PARTITION \\((.*)\\) WITH TEMPORARY PARTITION \\((.*)\\)"), "Syntax error");
        List<String> names = Table.names(match.group(1));
        List<String> temporaries = Table.names(match.group(2));
        for (int i = 0; i < names.size(); i++) {
            Table.Partition old = table.partitions.get(names.get(i));
            Table.Partition fresh = table.temporaries.get(temporaries.get(i));
            require(old != null && fresh != null, "Partition does not exist");
            require(
                    old.start().equals(fresh.start()) && old.end().equals(fresh.end()),
                    "The ranges do not strictly match");
        }
        for (int i = 0; i < names.size(); i++) {
            table.partitions.put(names.get(i), table.temporaries.remove(temporaries.get(i)));
        }
    }

    private String create(Table table) {
        cluster.tables.put(match.group(1), table);
        return table.columns.stream()
                .map(column -> "`" + column.name() + "` "
                        + column.type()
                                .replaceAll("^(string|array.*|map.*|json|ipv.)$", "text")
                                .replaceAll("^(hll|bitmap)$", "blob")
                                .replaceAll("^largeint$", "decimal(39,0)")
                                .replaceAll("^float$", "double")
                                .replaceAll("\\(76", "(65")
                                .replaceAll("v[23]", ""))
                .collect(Collectors.joining(
                        ", ", "CREATE TABLE " + twin(match.group(1)) + " (", ") COLLATE utf8mb4_0900_bin"));
    }

    private String twin(String table) {
        return cluster.account.schema() + "." + table;
    }

    private boolean is(String sql, String pattern) {
        match = Pattern.compile(pattern, Pattern.DOTALL).matcher(sql);
        return match.matches();
    }

    private Table table() {
        return cluster.table(match.group(1));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    private static String select(List<String> names, List<List<String>> rows) {
        String none =
                names.stream().map(name -> "'' AS " + name).collect(Collectors.joining(", ", "SELECT ", " WHERE 0"));
        return rows.stream()
                .map(row -> row.stream()
                        .map(Statements::literal)
                        .collect(Collectors.joining(", ", " UNION ALL SELECT ", "")))
                .reduce(none, String::concat);
    }

    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
