package dev.braid.doris.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table of the stand-in, made from the DDL that the tests use. */
final class Table {
    static final String NULL = "NULL";

    private static final Pattern COLUMN =
            Pattern.compile("\\s*(`[^`]+`|\\w+) (\\w+(?:\\([\\d,]+\\)|<\\S+>)?)([^,]*)(?:,|$)");
    private static final Pattern CLAUSE =
            Pattern.compile("(UNIQUE|DUPLICATE|AGGREGATE) KEY ?\\((.*?)\\)|PARTITION BY RANGE ?\\((.*?)\\)");
    private static final Pattern PARTITION = Pattern.compile("PARTITION (\\w+) VALUES \\[\\((.*?)\\), ?\\((.*?)\\)\\)");

    final String columnsDdl;
    final String clauses;
    final List<Column> columns = new ArrayList<>();
    final Map<String, Partition> partitions = new LinkedHashMap<>();
    final Map<String, Partition> temporaries = new LinkedHashMap<>();
    List<String> keys = List.of();
    List<String> partitionColumns = List.of();
    boolean unique;
    boolean dynamic;

    record Column(String name, String type, boolean nullable, String fallback) {
        /** The value as Doris would print it. Throws if strict mode would filter the row. */
        String convert(String text) {
            if (type.endsWith("int")) {
                return new BigDecimal(text).toBigIntegerExact().toString();
            } else if (type.equals("boolean")) {
                return Map.of("true", "1", "false", "0").get(text).toString();
            } else if (type.equals("date")) {
                return LocalDate.parse(text).toString();
            } else if (type.startsWith("varchar")
                    && text.getBytes(UTF_8).length > Integer.parseInt(type, 8, type.length() - 1, 10)) {
                throw new IllegalArgumentException("too long");
            }
            return text;
        }
    }

    record Partition(List<String> start, List<String> end, StoredRows rows) {
        static Partition of(String start, String end) {
            return new Partition(names(start), names(end), new StoredRows());
        }

        boolean holds(List<String> key) {
            return compare(start, key) <= 0 && compare(key, end) < 0;
        }

        boolean overlaps(Partition other) {
            return holds(other.start) || other.holds(start);
        }

        private static int compare(List<String> left, List<String> right) {
            int order = 0;
            for (int i = 0; i < left.size() && order == 0; i++) {
                boolean numbers = (left.get(i) + right.get(i)).matches("\\d+");
                order = numbers
                        ? new BigDecimal(left.get(i)).compareTo(new BigDecimal(right.get(i)))
                        : left.get(i).compareTo(right.get(i));
            }
            return order;
        }
    }

    Table(String columnsDdl, String clauses) {
        this.columnsDdl = columnsDdl;
        this.clauses = clauses;
        COLUMN.matcher(columnsDdl)
                .results()
                .forEach(column -> columns.add(new Column(
                        column.group(1).replace("`", ""),
                        column.group(2).toLowerCase(Locale.ROOT),
                        !column.group(3).contains("NOT NULL"),
                        column.group(3).contains("DEFAULT")
                                ? column.group(3).replaceAll(".*DEFAULT '(.*)'.*", "$1")
                                : NULL)));
        for (Matcher clause = CLAUSE.matcher(clauses); clause.find(); ) {
            if (clause.group(3) == null) {
                unique = clause.group(1).equals("UNIQUE");
                keys = names(clause.group(2));
            } else {
                partitionColumns = names(clause.group(3));
            }
        }
        PARTITION
                .matcher(clauses)
                .results()
                .forEach(found -> partitions.put(found.group(1), Partition.of(found.group(2), found.group(3))));
        if (partitionColumns.isEmpty()) {
            partitions.put("", new Partition(List.of(), List.of(), new StoredRows()));
        }
        dynamic = clauses.contains("'dynamic_partition.enable' = 'true'");
    }

    int indexOf(String column) {
        return columns.stream().map(Column::name).toList().indexOf(column);
    }

    /** As SHOW CREATE TABLE lays it out. */
    String definition() {
        String ranges = partitions.entrySet().stream()
                .map(entry -> "PARTITION " + entry.getKey() + " VALUES [('"
                        + String.join("', '", entry.getValue().start()) + "'), ('"
                        + String.join("', '", entry.getValue().end()) + "'))")
                .collect(Collectors.joining(
                        ",\n", "PARTITION BY RANGE(`" + String.join("`, `", partitionColumns) + "`)\n(", ")\n"));
        return "CREATE TABLE `t` (\n  " + columnsDdl + "\n) ENGINE=OLAP\n" + (partitionColumns.isEmpty() ? "" : ranges)
                + "DISTRIBUTED BY RANDOM BUCKETS 1\nPROPERTIES (\n\"dynamic_partition.enable\" = \"" + dynamic
                + "\"\n);";
    }

    StoredRows all() {
        StoredRows all = new StoredRows();
        partitions.values().forEach(partition -> all.addAll(partition.rows()));
        return all;
    }

    /** The visible rows, sorted. Under a unique key, the last of a key replaces the others. */
    List<String> rows() {
        Map<Object, String> rows = new LinkedHashMap<>();
        for (List<String> row : all().kept) {
            rows.put(
                    unique ? keys.stream().map(key -> row.get(indexOf(key))).toList() : rows.size(),
                    String.join(", ", row));
        }
        return rows.values().stream().sorted().toList();
    }

    static List<String> names(String list) {
        return Stream.of(list.split(","))
                .map(name -> name.strip().replaceAll("[`'\"]", ""))
                .toList();
    }
}
