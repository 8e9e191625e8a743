package dev.braid.execution;

import dev.braid.function.LocalDialect;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Completes a local plan's SQL: defines its fragments, and casts its result to the types in which values cross. */
final class DuckSql {
    private static final Pattern FRAGMENT = Pattern.compile("\\bf(\\d{1,9})\\b");

    private DuckSql() {}

    static String of(QueryPlan.Local plan, LocalInputs inputs, DuckFeeds feeds, Scope scope) {
        int[] mentions = mentions(plan);
        StringJoiner with = new StringJoiner(", ", "WITH ", " ").setEmptyValue("");
        for (Fragment fragment : plan.fragments()) {
            List<ReadRequest.Output> columns = fragment.request().columns();
            LocalInputs.Input input = inputs.of(fragment);
            StringJoiner select = new StringJoiner(", ");
            for (int i = 0; i < columns.size(); i++) {
                select.add(arriving("c" + i, columns.get(i).mapping().type()));
            }
            // Rows arrive only once, so DuckDB must keep those that it reads more often.
            with.add("f" + fragment.id() + (mentions[fragment.id()] > 1 ? " AS" : " AS NOT") + " MATERIALIZED (SELECT "
                    + select + " FROM " + feeds.offer(columns, input.rows(), input.count(), scope) + ")");
        }
        StringJoiner select = new StringJoiner(", ");
        for (int i = 0; i < plan.columns().size(); i++) {
            select.add(leaving("#" + (i + 1), plan.columns().get(i).type()));
        }
        return with + "SELECT " + select + " FROM (" + plan.sql() + ")";
    }

    // A mention that is no table only makes DuckDB keep rows needlessly.
    private static int[] mentions(QueryPlan.Local plan) {
        int[] mentions = new int[plan.fragments().size()];
        for (Matcher name = FRAGMENT.matcher(plan.sql()); name.find(); ) {
            int id = Integer.parseInt(name.group(1));
            if (id < mentions.length) {
                mentions[id]++;
            }
        }
        return mentions;
    }

    private static String arriving(String column, DataType type) {
        return type.kind() == Kind.ARRAY ? DuckArrays.parseSql(column, type) + " AS " + column : column;
    }

    private static String leaving(String column, DataType type) {
        String value = "CAST(" + column + " AS " + LocalDialect.SYNTAX.castType(type) + ")";
        return type.kind() == Kind.ARRAY ? DuckArrays.printSql(value, type) : value;
    }
}
