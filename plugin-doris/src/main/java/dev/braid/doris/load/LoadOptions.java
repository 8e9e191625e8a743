package dev.braid.doris.load;

import static dev.braid.doris.load.JsonText.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.TableName;
import dev.braid.spi.WriteRequest.Mode;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The writer's properties, under BitSail's names and with its documented defaults. All are checked at once. */
public final class LoadOptions {
    public static final String WRITER_CLASS = "com.bytedance.bitsail.connector.doris.sink.DorisSink";
    public static final List<String> NAMES = List.of(
            "class",
            "fe_hosts",
            "mysql_hosts",
            "user",
            "password",
            "db_name",
            "table_name",
            "partitions",
            "table_has_partition",
            "writer_parallelism_num",
            "sink_flush_interval_ms",
            "sink_max_retries",
            "sink_buffer_size",
            "sink_buffer_count",
            "sink_write_mode",
            "sink_label_prefix",
            "stream_load_properties",
            "load_contend_type",
            "csv_field_delimiter",
            "csv_line_delimiter");

    private static final String STREAMING_UPSERT = "STREAMING_UPSERT";
    private static final String BATCH_UPSERT = "BATCH_UPSERT";
    private static final String BATCH_REPLACE = "BATCH_REPLACE";

    final List<Address> frontends;
    final int parallelism;
    final int flushIntervalMillis;
    final int maxRetries;
    final int bufferSize;
    final int bufferCount;
    final String labelPrefix;
    final Map<String, String> headers = new LinkedHashMap<>();
    /** How long Doris lets a load run. */
    final Duration timeout;

    final boolean csv;
    final Delimiters delimiters;
    final Optional<Boolean> tableHasPartition;

    private final Map<String, String> properties;
    private final List<Address> queryHosts;
    private final List<Partition> partitions;
    private final String writeMode;

    /** Takes its own from all the properties, which have lower-case names. */
    public LoadOptions(Map<String, String> properties) {
        this.properties = properties;
        choice("class", "", WRITER_CLASS);
        this.frontends = Address.list("fe_hosts", text("fe_hosts", ""));
        this.queryHosts = Address.list("mysql_hosts", text("mysql_hosts", ""));
        this.partitions = Partition.list(text("partitions", "[]"));
        this.tableHasPartition = Optional.of(choice("table_has_partition", "", "true", "false"))
                .filter(value -> !value.isEmpty())
                .map(Boolean::valueOf);
        this.parallelism = number("writer_parallelism_num", text("writer_parallelism_num", "1"), 1, 64);
        this.flushIntervalMillis =
                number("sink_flush_interval_ms", text("sink_flush_interval_ms", "5000"), 1, Integer.MAX_VALUE);
        this.maxRetries = number("sink_max_retries", text("sink_max_retries", "3"), 0, 1000);
        this.bufferSize = number("sink_buffer_size", text("sink_buffer_size", "20971520"), 1, 1 << 29);
        this.bufferCount = number("sink_buffer_count", text("sink_buffer_count", "100000"), 1, Integer.MAX_VALUE);
        this.writeMode = choice("sink_write_mode", "", STREAMING_UPSERT, BATCH_UPSERT, BATCH_REPLACE);
        this.labelPrefix = text("sink_label_prefix", "braid");
        if (!labelPrefix.matches("[-_:A-Za-z0-9]{1,64}")) {
            throw invalid("sink_label_prefix", "it has up to 64 letters, digits, '-', '_' and ':'");
        }
        readHeaders();
        this.timeout = Duration.ofSeconds(
                number("timeout in stream_load_properties", headers.getOrDefault("timeout", "600"), 1, 259_200));
        this.csv = choice("load_contend_type", headers.getOrDefault("format", "json"), "json", "csv")
                .equalsIgnoreCase("csv");
        this.delimiters = Delimiters.of(
                text("csv_field_delimiter", headers.getOrDefault("column_separator", ",")),
                text("csv_line_delimiter", headers.getOrDefault("line_delimiter", "\n")));
        headers.keySet().removeAll(List.of("column_separator", "line_delimiter"));
        LoadHeaders.of(this);
    }

    public boolean usesStreamLoad() {
        return !frontends.isEmpty();
    }

    public boolean replaces() {
        return writeMode.equals(BATCH_REPLACE);
    }

    public List<Partition> partitions() {
        return partitions;
    }

    /** A table writer streams, unless it is told to write one batch. */
    public Mode writerMode() {
        return writeMode.equals(BATCH_UPSERT) ? Mode.APPEND : Mode.STREAM;
    }

    /** A JDBC URL with the {@code mysql_hosts}, if there are any, in place of its own hosts. */
    public String jdbcUrl(String url) {
        String hosts =
                String.join(",", queryHosts.stream().map(Address::toString).toList());
        return hosts.isEmpty() ? url : url.replaceFirst("//([^/?]*@)?[^/?]*", "//$1" + Matcher.quoteReplacement(hosts));
    }

    /** What a write does, given what its statement asks for. No property can make a plain INSERT remove rows. */
    Mode mode(Mode asked) {
        if (asked == Mode.OVERWRITE || writeMode.isEmpty()) {
            return asked;
        } else if (replaces()) {
            throw invalid("sink_write_mode", "BATCH_REPLACE removes rows, so it takes INSERT OVERWRITE TABLE");
        }
        return writerMode();
    }

    void requireTarget(TableName table) {
        if (!text("db_name", table.database()).equals(table.database())
                || !text("table_name", table.table()).equals(table.table())) {
            throw invalid("db_name or table_name", "they name another table than " + table);
        }
    }

    String authorization() {
        String account = text("user", "") + ":" + text("password", "");
        return "Basic " + Base64.getEncoder().encodeToString(account.getBytes(UTF_8));
    }

    private void readHeaders() {
        String name = "stream_load_properties";
        JsonText.object(name, JsonText.parse(text(name, "{}")))
                .forEach((key, value) ->
                        headers.put(key.toString().toLowerCase(Locale.ROOT), JsonText.text(name, value)));
    }

    private String text(String name, String otherwise) {
        String value = properties.getOrDefault(name, "");
        return value.isEmpty() ? otherwise : value;
    }

    private String choice(String name, String otherwise, String... choices) {
        String value = text(name, otherwise).strip();
        return value.isEmpty()
                ? value
                : Stream.of(choices)
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> invalid(name, "it must be " + String.join(" or ", choices)));
    }

    private static int number(String name, String text, int min, int max) {
        long value = text.strip().matches("\\d{1,10}") ? Long.parseLong(text.strip()) : -1;
        if (value < min || value > max) {
            throw invalid(name, "it must be a whole number from " + min + " to " + max);
        }
        return (int) value;
    }
}
