package dev.braid.execution;

import dev.braid.function.LocalDialect;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;

/**
 * Completes a local plan's SQL: says where its fragments come from, and gives its result the types in which values
 * cross. It adds no more than it must, since planning is most of the time that DuckDB takes over a small query.
 */
final class DuckSql {
    private static final Pattern QUOTED_OR_FRAGMENT = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\bf\\d+\\b");

    private final String sql;
    private final List<DataType> types;

    /** The SQL of a plan, given the table that yields each fragment's rows, once. */
    DuckSql(QueryPlan.Local plan, Function<Fragment, String> feeds) {
        Map<String, Long> mentions = QUOTED_OR_FRAGMENT
                .matcher(plan.sql())
                .results()
                .collect(Collectors.groupingBy(MatchResult::group, Collectors.counting()));
        Map<String, String> inlined = new HashMap<>();
        StringJoiner with = new StringJoiner(", ", "WITH ", " ").setEmptyValue("");
        for (Fragment fragment : plan.fragments()) {
            String name = "f" + fragment.id();
            String table = withArrays(feeds.apply(fragment), fragment.request().columns());
            if (mentions.getOrDefault(name, 0L) > 1) {
                with.add(name + " AS MATERIALIZED (FROM " + table + ")");
            } else {
                inlined.put(name, table);
            }
        }
        this.sql = with
                + QUOTED_OR_FRAGMENT
                        .matcher(plan.sql())
                        .replaceAll(word -> Matcher.quoteReplacement(inlined.getOrDefault(word.group(), word.group())));
        this.types = plan.columns().stream().map(Symbol::type).toList();
    }

    /** The types of the result. */
    List<DataType> types() {
        return types;
    }

    /** A statement whose result {@link DuckVectors} can read as {@link #types()}. */
    DuckDBPreparedStatement prepare(DuckDBConnection connection) throws SQLException {
        if (types.stream().noneMatch(DuckSql::isArray)) {
            DuckDBPreparedStatement plain = new DuckDBPreparedStatement(connection, sql);
            if (hasTypes(plain.getMetaData())) {
                return plain;
            }
            plain.close();
        }
        StringJoiner select = new StringJoiner(", ");
        for (int i = 0; i < types.size(); i++) {
            DataType type = types.get(i);
            String value = "CAST(#" + (i + 1) + " AS " + LocalDialect.SYNTAX.castType(type) + ")";
            select.add(isArray(type) ? DuckArrays.printSql(value, type) : value);
        }
        return new DuckDBPreparedStatement(connection, "SELECT " + select + " FROM (" + sql + ")");
    }

    private boolean hasTypes(ResultSetMetaData result) throws SQLException {
        for (int i = 0; i < types.size(); i++) {
            if (!result.getColumnTypeName(i + 1).equals(LocalDialect.SYNTAX.castType(types.get(i)))) {
                return false;
            }
        }
        return true;
    }

    private static String withArrays(String feed, List<ReadRequest.Output> columns) {
        StringJoiner parsed = new StringJoiner(", ", "(SELECT * REPLACE (", ") FROM " + feed + ")").setEmptyValue(feed);
        for (int i = 0; i < columns.size(); i++) {
            DataType type = columns.get(i).mapping().type();
            if (isArray(type)) {
                parsed.add(DuckArrays.parseSql("c" + i, type) + " AS c" + i);
            }
        }
        return parsed.toString();
    }

    private static boolean isArray(DataType type) {
        return type.kind() == Kind.ARRAY;
    }
}
