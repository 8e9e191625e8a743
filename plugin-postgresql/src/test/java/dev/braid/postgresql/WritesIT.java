package dev.braid.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.data.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WritesIT extends OnPostgresql {
    /** Enough rows for COPY. They come from the other catalog, so that they pass through the engine. */
    private final String many = "old.public." + numbers(3000);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date          | '1582-10-09'
            date          | '0001-02-29 BC'
            date          | '-infinity'
            timestamp     | '2021-03-28 02:20:00.000123'
            timestamptz   | '-infinity'
            timestamptz   | '0044-03-15 12:00+00 BC'
            numeric(38,5) | -1e32
            float8        | '-0'
            real          | 'NaN'
            bool          | true
            char(3)       | 'a'
            text          | E'\\\\N\\t\\n\\r\\\\.😀'
            bytea         | '\\x005c0a'
            money         | -1234.5
            jsonb         | '{"a": "\\n"}'
            text[]        | ARRAY[E'\\t"\\\\', NULL, '']
            """)
    void aCopyKeepsItsValuesInBothFormats(String type, String literal) {
        String source = create(
                "TABLE",
                "SELECT CAST(%s AS %s) AS v, point(1, 2) AS p FROM generate_series(1, 300)".formatted(literal, type));
        for (String columns : List.of("v", "v, p")) {
            String target = table("LIKE " + source);
            engine.assertQuery("INSERT INTO old.public.%1$s (%2$s) SELECT %2$s FROM %3$s"
                            .formatted(target, columns, source))
                    .updates(300);
            assertThat(database.query("SELECT v::text FROM " + target))
                    .isEqualTo(database.query("SELECT v::text FROM " + source));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id = 6", "true"})
    void columnsThatAreLeftOutGetTheirDefaults(String rows) {
        String table =
                table("id serial, n int, state text DEFAULT 'new', twice int GENERATED ALWAYS AS (n * 2) STORED");
        engine.assertQuery("INSERT INTO %s (n) SELECT 6 FROM %s WHERE %s".formatted(table, many, rows))
                .success();
        assertThat(database.query("SELECT * FROM " + table + " WHERE id = 1")).containsExactly("1, 6, new, 12");
    }

    @Test
    void anIdentityThatIsAlwaysGeneratedIsNotOverridden() {
        String table = table("id int GENERATED ALWAYS AS IDENTITY");
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many).failsSaying("identity");
    }

    @Test
    void aViewIsWrittenThrough() {
        String table = table("id int");
        engine.assertQuery("INSERT INTO " + create("VIEW", "TABLE " + table) + " SELECT id FROM " + many)
                .updates(3000);
        assertThat(database.query("SELECT count(*) FROM " + table)).containsExactly("3000");
    }

    @Test
    void rulesRun() {
        String table = table("id int");
        String log = table("id int");
        database.execute(
                "CREATE RULE logged AS ON INSERT TO %s DO ALSO INSERT INTO %s VALUES (new.id)".formatted(table, log));
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many).updates(3000);
        assertThat(database.query("SELECT count(*) FROM " + log)).containsExactly("3000");
    }

    @Test
    void rowLevelSecurityDecides() {
        String table = table("id int");
        database.execute(
                "ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
                "CREATE POLICY low ON " + table + " USING (id < 2000)");
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many).failsSaying("row-level security");
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many + " WHERE id < 2000")
                .updates(1999);
    }

    @Test
    void aFailedCopyLeavesTheTableAsItWas() {
        String table = table("id int PRIMARY KEY", "2900");
        engine.assertQuery("INSERT INTO " + table + " SELECT id FROM " + many).fails(ErrorCode.CONSTRAINT_VIOLATED);
        engine.assertQuery("SELECT id FROM " + table).returns("2900");
    }
}
