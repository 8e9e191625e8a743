package dev.braid.doris.load;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The headers that all loads of a write share. */
final class LoadHeaders {
    private static final String PROPERTY = "stream_load_properties";

    /** These would drop rows, misread the body, defeat the label or change the request itself. */
    private static final Set<String> RESERVED = Set.of(
            "authorization",
            "columns",
            "compress_type",
            "connection",
            "content-encoding",
            "content-length",
            "empty_field_as_null",
            "enclose",
            "escape",
            "expect",
            "group_commit",
            "host",
            "json_root",
            "jsonpaths",
            "label",
            "skip_lines",
            "temporary_partitions",
            "transfer-encoding",
            "trim_double_quotes",
            "two_phase_commit",
            "where");

    private LoadHeaders() {}

    /** Braid's own headers and then the user's, which may repeat those but not change them. */
    static Map<String, String> of(LoadOptions options) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("format", options.csv ? "csv" : "json");
        headers.put("strict_mode", "true");
        headers.put("max_filter_ratio", "0");
        if (options.csv) {
            headers.put("column_separator", Delimiters.spelled(options.delimiters.field()));
            headers.put("line_delimiter", Delimiters.spelled(options.delimiters.line()));
            headers.put("enclose", "\"");
            headers.put("escape", "\\");
            headers.put("trim_double_quotes", "true");
        } else {
            headers.put("read_json_by_line", "true");
            headers.put("strip_outer_array", "false");
            headers.put("num_as_string", "true");
        }
        options.headers.forEach((name, value) -> {
            if (!name.matches("[a-z0-9_.-]+") || !isPlain(value)) {
                throw JsonText.invalid(PROPERTY, "a name or a value holds a character that no header can");
            }
            String own = headers.putIfAbsent(name, value);
            if (own == null ? RESERVED.contains(name) : !own.equalsIgnoreCase(value)) {
                throw JsonText.invalid(
                        PROPERTY, name + " is Braid's to set, since the exactness of a load depends on it");
            }
        });
        return headers;
    }

    static boolean isPlain(String value) {
        return value.chars().noneMatch(Character::isISOControl);
    }
}
