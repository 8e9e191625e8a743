package dev.braid.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.TableWriter;
import dev.braid.spi.data.ErrorCode;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Stream Load must do, on Doris and on its stand-in alike. */
abstract class LoadScenarios extends OnDoris {
    LoadScenarios(Cluster cluster) {
        super(cluster);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"json , \\n", "csv , \\n", "csv \\x01 \\x02\\x03", "csv -|- \\r\\n", "csv . e"})
    void everyValueSurvives(String format, String field, String line) {
        String table = table(
                "id int, `größe x` string, big largeint, d decimal(38,10), b boolean, f double, day date, t datetime(6), a array<int>, n int DEFAULT '7'",
                "DUPLICATE KEY(id)");
        String numbers =
                "-170141183460469231731687303715884105727, 1234567890123456789012345678.0123456789, %s, 0.1, %s, %s, [1, %s]";
        List<String> texts =
                List.of("a,b", "\"", "\"a\"", "a\nb\r\n", "\\N", "", "😀\\", " a\t", "-|-\u0001\u0002\u0003", "null");
        List<String> expected = new ArrayList<>(List.of("99" + ", NULL".repeat(8) + ", 7"));
        String insert = "INSERT INTO " + table + " (id, `größe x`, big, d, b, f, day, t, a)"
                + with("load_contend_type", format, "csv_field_delimiter", field, "csv_line_delimiter", line)
                + "VALUES (99" + ", NULL".repeat(8) + ")";
        for (int id = 0; id < texts.size(); id++) {
            insert += ", (" + id + ", ?, "
                    + numbers.formatted("true", "'1582-10-09'", "'2021-03-28 02:20:00.000123'", "NULL") + ")";
            expected.add(id + ", " + texts.get(id) + ", "
                    + numbers.formatted("1", "1582-10-09", "2021-03-28 02:20:00.000123", "null") + ", 7");
        }

        engine.assertQuery(insert, texts.toArray()).updates(expected.size());

        assertThat(cluster.rows(table)).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "csv"})
    void theNarrowTypesSurviveWithNullsBetweenThem(String format) {
        String table = table(
                "t tinyint, c char(2), v varchar(4), s smallint, x text, f float, b bigint, d decimalv2(9,2), at datetime",
                "DUPLICATE KEY(t)");
        List<String> rows = List.of(
                "-128, 'é', NULL, -32768, 'x', NULL, -9223372036854775808, NULL, '9999-12-31 23:59:59'",
                "NULL, NULL, '😀', NULL, NULL, 0.1, NULL, -0.05, NULL");

        engine.assertQuery("INSERT INTO " + table + with("load_contend_type", format) + "VALUES ("
                        + String.join("), (", rows) + ")")
                .updates(2);

        assertThat(cluster.rows(table))
                .containsExactlyInAnyOrderElementsOf(
                        rows.stream().map(row -> row.replace("'", "")).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"BATCH_UPSERT", "STREAMING_UPSERT"})
    void longAndShortRowsSurviveBuffersThatAreUsedAgain(String mode) {
        String table = table("id int, s string", "DUPLICATE KEY(id)");
        List<String> texts = IntStream.range(0, 60)
                .mapToObj(id -> (id + "\"").repeat(id % 7 == 0 ? 90_000 : 200 * id))
                .toList();

        try (TableWriter writer = engine.session()
                .writer(table, List.of(), Map.of("sink_write_mode", mode, "sink_buffer_size", "700000"))) {
            IntStream.range(0, texts.size()).forEach(id -> writer.write(id, texts.get(id)));
            writer.commit();
        }

        assertThat(cluster.rows(table))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, texts.size())
                        .mapToObj(id -> id + ", " + texts.get(id))
                        .toList());
    }

    @Test
    void aBatchIsInvisibleUntilItsCommitAndGoneWithoutOne() {
        String table = table("id int", "DUPLICATE KEY(id)");
        Map<String, String> batch = Map.of("sink_write_mode", "BATCH_UPSERT", "sink_buffer_count", "100");

        for (boolean commit : List.of(false, true)) {
            try (TableWriter writer = engine.session().writer(table, List.of(), batch)) {
                IntStream.rangeClosed(1, 5000).forEach(writer::write);
                assertThat(cluster.rows(table)).isEmpty();
                assertThat(commit ? writer.commit() : 5000).isEqualTo(5000);
            }
        }

        assertThat(cluster.rows(table)).isEqualTo(sortedNumbers(5000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO", "INSERT OVERWRITE TABLE"})
    void aFilteredRowFailsTheWriteWithTheReason(String insert) {
        String table = table("day date, id int", "DUPLICATE KEY(day) " + DAYS);
        engine.run("INSERT INTO " + table + " VALUES ('2022-02-10', 0)");

        engine.assertQuery(insert + " " + table + with("writer_parallelism_num", "3")
                        + "VALUES ('2022-02-10', 1), ('2022-02-11', 2), ('2030-01-01', 3)")
                .fails(ErrorCode.INVALID_VALUE, "no partition for this tuple", "unchanged");

        assertThat(cluster.rows(table)).containsExactly("2022-02-10, 0");
        assertNoTemporaries(table);
    }

    @Test
    void anOverwriteReplacesATable() {
        String table = table("id int", "DUPLICATE KEY(id)");
        engine.run("INSERT INTO " + table + " VALUES (-1)");

        engine.assertQuery("INSERT OVERWRITE TABLE " + table
                        + with("sink_buffer_count", "100", "writer_parallelism_num", "2") + numbers(350))
                .updates(350);
        assertThat(cluster.rows(table)).isEqualTo(sortedNumbers(350));

        engine.assertQuery("INSERT OVERWRITE TABLE " + table + " SELECT * FROM (SELECT 1 AS id) one WHERE id = 2")
                .updates(0);
        assertThat(cluster.rows(table)).isEmpty();
        assertNoTemporaries(table);
    }

    @Test
    void anOverwriteReplacesOnlyTheNamedPartitions() {
        String table = table("day date, id int", "DUPLICATE KEY(day) " + DAYS);
        engine.run("INSERT INTO " + table + " VALUES ('2022-02-10', 1), ('2022-02-11', 2)");
        String overwrite = "INSERT OVERWRITE TABLE " + table;

        engine.assertQuery(overwrite + " PARTITION (p2) VALUES ('2022-02-11', 3)")
                .updates(1);
        engine.assertQuery(overwrite + " PARTITION (p2) VALUES ('2022-02-10', 4)")
                .fails(ErrorCode.INVALID_VALUE, "no partition");
        engine.assertQuery(overwrite + " PARTITION (p9) VALUES ('2022-02-10', 5)")
                .failsSaying("has no partition 'p9'");
        String narrower = "[{\"name\": \"p1\", \"start_range\": [\"2022-02-09\"], \"end_range\": [\"2022-02-10\"]}]";
        engine.assertQuery(overwrite + with("partitions", narrower) + "VALUES ('2022-02-09', 6)")
                .failsSaying("unchanged");

        assertThat(cluster.rows(table)).containsExactly("2022-02-10, 1", "2022-02-11, 3");
        assertNoTemporaries(table);
    }

    @Test
    void aJobCreatesMissingPartitionsOfSeveralColumnsAndReplacesThem() {
        String table = table(
                "day date, hour int, id int, unused int",
                "DUPLICATE KEY(day, hour) PARTITION BY RANGE(day, hour) (PARTITION old VALUES [('2022-02-09', '3'), ('2022-02-09', '4')))");
        engine.run("INSERT INTO " + table + " VALUES ('2022-02-09', 3, 0, 0)");
        String job = job(table, "SELECT 1, DATE '2022-02-10', 3 UNION ALL SELECT 2, DATE '2022-02-11', 3", """
                "sink_write_mode": "BATCH_REPLACE", "table_has_partition": true, "writer_parallelism_num": 2,
                "load_contend_type": "csv", "stream_load_properties": {"timeout": 60},
                "columns": [{"index": 0, "name": "id", "type": "int"}, {"name": "day"}, {"name": "hour"}],
                "partitions": [
                  {"name": "p20220210_03", "start_range": ["2022-02-10", "3"], "end_range": ["2022-02-10", "4"]},
                  {"name": "p20220211_03", "start_range": ["2022-02-11", 3], "end_range": ["2022-02-11", 4]}]""");

        assertThat(engine.session().runJob(job)).isEqualTo(2);
        assertThat(engine.session().runJob(job)).isEqualTo(2);

        assertThat(cluster.rows(table))
                .containsExactly("2022-02-09, 3, 0, 0", "2022-02-10, 3, 1, NULL", "2022-02-11, 3, 2, NULL");
        assertThat(engine.rows("SHOW CATALOGS")).noneMatch(catalog -> catalog.contains("job"));
        assertThatThrownBy(() -> engine.session()
                        .runJob(job(table, "SELECT '2022-02-09', 3, 1, 1", "\"sink_write_mode\": \"BATCH_REPLACE\"")))
                .hasMessageContaining("has partitions");
    }

    @Test
    void aSettingThatTheTableContradictsIsRefused() {
        String plain = table("id int", "DUPLICATE KEY(id)");
        String partitioned = table("day date", "DUPLICATE KEY(day) " + DAYS);

        engine.assertQuery("INSERT INTO " + plain + with("table_has_partition", "true") + "VALUES (1)")
                .fails(ErrorCode.INVALID_PROPERTY, "has no partitions");
        engine.assertQuery(
                        "INSERT INTO " + partitioned + with("table_has_partition", "false") + "VALUES ('2022-02-10')")
                .fails(ErrorCode.INVALID_PROPERTY, "has partitions");
        engine.assertQuery("INSERT INTO " + plain + with("sink_write_mode", "BATCH_REPLACE") + "VALUES (1)")
                .fails(ErrorCode.INVALID_PROPERTY, "INSERT OVERWRITE");
        engine.assertQuery("INSERT INTO " + plain + with("table_name", "other") + "VALUES (1)")
                .fails(ErrorCode.INVALID_PROPERTY, "another table");
    }

    @ParameterizedTest
    @CsvSource({"sink_flush_interval_ms, 50", "sink_buffer_count, 1", "sink_buffer_size, 1"})
    void aTableWriterStreams(String limit, String value) throws InterruptedException {
        String table = table("id int", "DUPLICATE KEY(id)");
        Map<String, String> options = new HashMap<>(Map.of("sink_flush_interval_ms", "600000"));
        options.put(limit, value);

        try (TableWriter writer = engine.session().writer(table, List.of(), options)) {
            writer.write(1);
            await(() -> cluster.rows(table).equals(List.of("1")));
            writer.write(2);
            assertThat(writer.commit()).isEqualTo(2);
        }

        assertThat(cluster.rows(table)).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"STREAMING_UPSERT", "BATCH_UPSERT"})
    void theLastUpdateOfAKeyWinsInParallelToo(String mode) {
        String table = table("k varchar(9), version int", "UNIQUE KEY(k)");
        Map<String, String> options =
                Map.of("sink_write_mode", mode, "writer_parallelism_num", "4", "sink_buffer_count", "333");

        try (TableWriter writer = engine.session().writer(table, List.of(), options)) {
            IntStream.range(0, 3000).forEach(i -> writer.write("k" + i % 50, i / 50));
            writer.commit();
        }

        assertThat(cluster.rows(table)).hasSize(50).allMatch(row -> row.endsWith(", 59"));
    }

    @Test
    void deadHostsArePassedOver() {
        String table = table("id int", "DUPLICATE KEY(id)");
        engine.createCatalog(
                "failover",
                database.withUrl("jdbc:mysql://" + cluster.deadHost() + "/"),
                Map.of(
                        "fe_hosts",
                        cluster.deadHost() + "," + cluster.frontend(),
                        "mysql_hosts",
                        cluster.deadHost() + ", " + queryHost(),
                        "sink_max_retries",
                        "0"));

        engine.assertQuery("INSERT OVERWRITE TABLE failover." + database.schema() + "." + table + numbers(3))
                .updates(3);

        assertThat(cluster.rows(table)).isEqualTo(sortedNumbers(3));
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        String table = table("id int", "DUPLICATE KEY(id)");

        assertThat(engine.assertQuery("INSERT INTO " + table + with("password", "marker-7") + "VALUES (1)")
                        .fails(ErrorCode.LOGIN_FAILED)
                        .failure())
                .hasMessageNotContaining("marker-7");
    }

    private String job(String table, String query, String more) {
        return """
                {"job": {"common": {"job_id": 1}, "reader": {"query": "%s"}, "writer": {
                  "class": "com.bytedance.bitsail.connector.doris.sink.DorisSink",
                  "fe_hosts": "%s", "mysql_hosts": "%s", "user": "%s", "password": "%s",
                  "db_name": "%s", "table_name": "%s", %s}}}""".formatted(
                        query,
                        cluster.frontend(),
                        queryHost(),
                        database.user(),
                        database.password(),
                        database.schema(),
                        table,
                        more);
    }

    private String queryHost() {
        return URI.create(database.url().substring("jdbc:".length())).getAuthority();
    }
}
