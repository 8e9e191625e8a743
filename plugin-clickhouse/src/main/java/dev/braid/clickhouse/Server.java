package dev.braid.clickhouse;

import dev.braid.spi.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the dialect needs to know of a server and an account.
 *
 * @param year the major version, such as 25
 * @param wideTimes whether DateTime64 reaches past the years 1900 to 2299
 * @param changeable the settings that the server has and lets the account change; a read-only account has none
 */
record Server(int year, boolean wideTimes, Set<String> changeable) {
    static final LocalDate FIRST_DAY = LocalDate.of(1900, 1, 1);
    static final LocalDate LAST_DAY = LocalDate.of(2299, 12, 31);
    static final int LONG_STATEMENT = 8 << 20;

    /** A limit that is set to "break" would cut a result short without an error. */
    private static final Map<String, String> WHOLE_RESULTS = Stream.of(
                    "read", "result", "timeout", "group_by", "sort", "set", "join", "distinct", "transfer")
            .collect(Collectors.toMap(limit -> limit + "_overflow_mode", limit -> "throw"));

    /** This rewrite makes an aggregate of a CASE skip the rows for which the condition is NULL. */
    private static final String CASE_REWRITE = "optimize_rewrite_aggregate_function_with_if";

    /** Makes the SQL that Braid writes mean what the standard says, whatever the account's profile is. */
    private static final Map<String, String> STANDARD_SQL = Map.ofEntries(
            Map.entry("aggregate_functions_null_for_empty", "0"),
            Map.entry("count_distinct_implementation", "uniqExact"),
            Map.entry("empty_result_for_aggregation_by_empty_set", "0"),
            Map.entry("join_default_strictness", "ALL"),
            Map.entry("join_use_nulls", "1"),
            Map.entry("max_ast_elements", "2000000"),
            Map.entry("max_expanded_ast_elements", "4000000"),
            Map.entry("max_query_size", Integer.toString(4 * LONG_STATEMENT)),
            Map.entry("optimize_arithmetic_operations_in_aggregate_functions", "0"),
            Map.entry(CASE_REWRITE, "0"),
            Map.entry("transform_null_in", "0"));

    private static final Map<String, String> WRITING = Map.of(
            "async_insert", "0",
            "distributed_foreground_insert", "1",
            "input_format_binary_read_json_as_string", "1",
            "input_format_with_types_use_header", "1");

    private static final String READ_ONLY = "readonly";
    private static final String TOKEN = "insert_deduplication_token";

    static Server of(Connection connection) throws SQLException {
        String names = Stream.of(WHOLE_RESULTS.keySet(), STANDARD_SQL.keySet(), WRITING.keySet(), Set.of(TOKEN))
                .flatMap(Set::stream)
                .collect(Collectors.joining("', '", "('", "')"));
        List<String> changeable = Rows.query(
                connection,
                "SELECT name FROM system.settings WHERE (readonly = 0 AND name IN " + names
                        + ") OR (name = 'readonly' AND value = '0')",
                row -> row.getString(1));
        return Rows.query(
                        connection,
                        "SELECT splitByChar('.', version())[1], toYear(toDateTime64(253402300799, 0, 'UTC'))",
                        row -> new Server(
                                Integer.parseInt(row.getString(1)), row.getInt(2) == 9999, Set.copyOf(changeable)))
                .get(0);
    }

    /** The settings for a query that Braid wrote. */
    Map<String, String> forQuery() {
        return allowed(WHOLE_RESULTS, STANDARD_SQL);
    }

    /** The settings for a user's own query. An account that cannot be made read-only is so already. */
    Map<String, String> forVerbatim() {
        return allowed(WHOLE_RESULTS, Map.of(READ_ONLY, "2"));
    }

    /** The settings for an INSERT. Without a token of its own, one that repeats earlier rows might be dropped. */
    Map<String, String> forInsert(String id) {
        return allowed(WHOLE_RESULTS, WRITING, Map.of(TOKEN, id));
    }

    /** Whether a join can have any condition, and pads unmatched rows with NULL. */
    boolean joinsByTheStandard() {
        return year >= 25 && changeable.contains("join_use_nulls");
    }

    /** Whether a CASE means the same inside an aggregate. Servers before 23 have no rewrite to switch off. */
    boolean branchesByTheStandard() {
        return year < 23 || changeable.contains(CASE_REWRITE);
    }

    boolean takesLongStatements() {
        return changeable.containsAll(List.of("max_query_size", "max_ast_elements"));
    }

    /** The first day of a DateTime64 with so many fraction digits. */
    LocalDate firstDay(int digits) {
        return wideTimes && digits <= 7 ? LocalDate.of(1, 1, 1) : FIRST_DAY;
    }

    /** The last whole day of a DateTime64 with so many fraction digits. */
    LocalDate lastDay(int digits) {
        return digits == 9
                ? LocalDate.of(2262, 4, 10)
                : wideTimes && digits <= 7 ? LocalDate.of(9999, 12, 31) : LAST_DAY;
    }

    @SafeVarargs
    private Map<String, String> allowed(Map<String, String>... groups) {
        Map<String, String> settings = new HashMap<>();
        for (Map<String, String> group : groups) {
            settings.putAll(group);
        }
        settings.keySet().retainAll(changeable);
        return settings;
    }
}
