package dev.braid.doris.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.spi.data.BraidException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadOptionsTest {
    @Test
    void hasTheDocumentedDefaults() {
        LoadOptions options = new LoadOptions(Map.of());

        assertThat(List.of(options.flushIntervalMillis, options.maxRetries, options.bufferSize, options.bufferCount))
                .containsExactly(5000, 3, 20_971_520, 100_000);
        assertThat(options.csv).isFalse();
        assertThat(options.delimiters).isEqualTo(new Delimiters(",", "\n"));
        assertThat(options.usesStreamLoad()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fe_hosts               | fe
            fe_hosts               | user:secret@fe:8030
            mysql_hosts            | fe:9030/?allowLoadLocalInfile=true
            class                  | a.Writer
            sink_buffer_size       | 20MB
            writer_parallelism_num | 0
            sink_write_mode        | UPSERT
            sink_label_prefix      | a b
            load_contend_type      | parquet
            table_has_partition    | yes
            csv_field_delimiter    | "
            csv_field_delimiter    | \\n
            partitions             | {"name": "p"}
            partitions             | [{"name": "p", "start_range": ["1"]}]
            partitions             | [{"name": "p", "start_range": ["1\\"), (\\"2"], "end_range": ["2"]}]
            stream_load_properties | timeout=1
            stream_load_properties | {"comment": "a\\r\\nlabel: b"}
            stream_load_properties | {"a: b\\r\\nc": "d"}
            stream_load_properties | {"Max_Filter_Ratio": "0.1"}
            stream_load_properties | {"strict_mode": false}
            stream_load_properties | {"where": "id > 1"}
            stream_load_properties | {"label": "mine"}
            """)
    void refusesABadValueByItsNameAlone(String name, String value) {
        assertThatThrownBy(() -> new LoadOptions(Map.of(name, value)))
                .isInstanceOf(BraidException.class)
                .hasMessageStartingWith("Invalid " + name)
                .hasMessageNotContaining("secret");
    }

    @Test
    void takesAFormatAndDelimitersFromTheLoadProperties() {
        LoadOptions options = new LoadOptions(Map.of(
                "stream_load_properties", "{\"format\": \"CSV\", \"column_separator\": \"|\", \"strict_mode\": true}"));

        assertThat(LoadHeaders.of(options))
                .containsAllEntriesOf(Map.of("format", "csv", "column_separator", "\\x7c", "line_delimiter", "\\n"));
    }

    @Test
    void keepsOnlyTheServerOfARedirect() {
        assertThat(Address.in("http://root:p@ss/w:1?#@be-1:8040/api/db/t/_stream_load?"))
                .contains(new Address(false, "be-1", 8040));
        assertThat(Address.in("https://[::1]:8040")).contains(new Address(true, "[::1]", 8040));
    }

    @Test
    void putsTheQueryHostsIntoAUrl() {
        assertThat(new LoadOptions(Map.of("mysql_hosts", "a:1, b:2")).jdbcUrl("jdbc:mysql://c:3/db?x=//y"))
                .isEqualTo("jdbc:mysql://a:1,b:2/db?x=//y");
    }
}
