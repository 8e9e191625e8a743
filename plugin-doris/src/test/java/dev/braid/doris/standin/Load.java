package dev.braid.doris.standin;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One transaction of the stand-in, which checks and places its rows as they come. */
final class Load {
    enum State {
        PREPARE,
        PRECOMMITTED,
        VISIBLE,
        ABORTED
    }

    final long id;
    final boolean twoPhase;
    final List<String> fields;
    final List<String> errors = new ArrayList<>();
    volatile State state = State.PREPARE;
    long loaded;
    /** How many more attempts find it running, once its body is in. */
    int stillRunning = Integer.MAX_VALUE;

    private final Table table;
    private final boolean strict;
    private final int[] fieldOfColumn;
    private final Map<StoredRows, StoredRows> pending = new IdentityHashMap<>();
    private final List<Table.Partition> targets;

    Load(long id, Table table, Map<String, String> headers) {
        this.id = id;
        this.table = table;
        this.twoPhase = "true".equals(headers.get("two_phase_commit"));
        this.strict = "true".equals(headers.get("strict_mode"));
        List<String> items = Table.names(headers.get("columns"));
        this.fields = items.stream().filter(item -> !item.contains("=")).toList();
        this.fieldOfColumn = table.columns.stream()
                .mapToInt(column -> fields.indexOf(items.stream()
                        .filter(item -> item.startsWith(column.name() + "="))
                        .map(item -> item.replaceAll(".*_FROM_BASE64\\((.*)\\)", "$1"))
                        .findFirst()
                        .orElse(column.name())))
                .toArray();
        String temporary = headers.get("temporary_partitions");
        this.targets = temporary == null
                ? List.copyOf(table.partitions.values())
                : Stream.of(temporary.split(",")).map(table.temporaries::get).toList();
        if (targets.stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("Unknown partition in " + temporary);
        }
    }

    void add(List<String> values) {
        try {
            List<String> row = converted(values);
            List<String> key = table.partitionColumns.stream()
                    .map(name -> row.get(table.indexOf(name)))
                    .toList();
            Table.Partition target = targets.stream()
                    .filter(partition -> key.isEmpty() || partition.holds(key))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("no partition for this tuple"));
            pending.computeIfAbsent(target.rows(), rows -> new StoredRows()).add(row);
            loaded++;
        } catch (IllegalArgumentException e) {
            errors.add("Reason: " + e.getMessage() + ". src line " + values);
        }
    }

    /** Ends the first phase, which without two-phase commit is the last. */
    void finish() {
        state = State.PRECOMMITTED;
        if (!twoPhase) {
            commit();
        }
    }

    void commit() {
        pending.forEach(StoredRows::addAll);
        pending.clear();
        state = State.VISIBLE;
    }

    private List<String> converted(List<String> values) {
        if (values.size() != fields.size()) {
            throw new IllegalArgumentException("actual column number is not the schema's");
        }
        List<String> row = new ArrayList<>();
        for (int i = 0; i < fieldOfColumn.length; i++) {
            Table.Column column = table.columns.get(i);
            String value = fieldOfColumn[i] < 0 ? column.fallback() : values.get(fieldOfColumn[i]);
            try {
                value = value == null || fieldOfColumn[i] < 0 ? value : column.convert(value);
            } catch (RuntimeException e) {
                if (strict) {
                    throw new IllegalArgumentException(
                            "column(" + column.name() + ") value is incorrect while strict mode is true");
                }
                value = null;
            }
            if (value == null && !column.nullable()) {
                throw new IllegalArgumentException(
                        "column(" + column.name() + ") value is null while column is not nullable");
            }
            row.add(value == null ? Table.NULL : value);
        }
        return row;
    }
}
