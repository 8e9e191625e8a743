package dev.braid.statement;

import static dev.braid.spi.data.ErrorCode.ALREADY_EXISTS;
import static dev.braid.spi.data.ErrorCode.CATALOG_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.DATABASE_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.INVALID_PROPERTY;
import static dev.braid.spi.data.ErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.braid.Braid;
import dev.braid.Column;
import dev.braid.Result;
import dev.braid.TestEngine;
import dev.braid.spi.Metadata;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogStatementsTest {
    @RegisterExtension
    final TestEngine engine = new TestEngine();

    @BeforeEach
    void createTables() throws SQLException {
        engine.atSource(
                "CREATE TABLE shop.item(region int, id bigint, name varchar(9), price decimal(7,2) NOT NULL, PRIMARY KEY (id, region))",
                "CREATE TABLE shop.item_log(seen timestamp(3))",
                "CREATE TABLE shop.itemized(a int)",
                "CREATE TABLE hr.staff(id int)");
    }

    @Test
    void aCatalogIsCreatedCommentedRenamedAndDropped() {
        engine.update("CREATE CATALOG `my-store` COMMENT 'first' " + engine.properties(","));
        assertThat(engine.rows("SHOW CATALOGS")).containsExactly("h2|jdbc|YES|h2||", "my-store|jdbc|NO|h2|first|");

        engine.update("USE `my-store`.hr");
        engine.update("ALTER CATALOG `my-store` MODIFY COMMENT \"second\"");
        engine.update("ALTER CATALOG `my-store` RENAME store");
        assertThat(engine.rows("SHOW CATALOGS LIKE 's%'")).containsExactly("store|jdbc|YES|h2|second|");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("staff");

        engine.update("DROP CATALOG store");
        assertThat(engine.session().catalog()).isEmpty();
        engine.assertFails("SHOW TABLES", CATALOG_NOT_FOUND, "No catalog is chosen");
        engine.assertFails("USE h2", CATALOG_NOT_FOUND, "USE catalog.database", "SWITCH");
    }

    @Test
    void existenceIsAnErrorUnlessTheStatementAllowsForIt() {
        engine.assertFails("CREATE CATALOG h2 " + engine.properties(""), ALREADY_EXISTS, "h2");
        engine.assertFails("DROP CATALOG gone", CATALOG_NOT_FOUND, "gone");

        assertThat(engine.update("CREATE CATALOG IF NOT EXISTS h2 " + engine.properties("")))
                .isZero();
        assertThat(engine.update("DROP CATALOG IF EXISTS gone")).isZero();
    }

    @Test
    void aPropertyGivenTwiceIsRefused() {
        engine.assertFails(
                "CREATE CATALOG c " + engine.properties(", 'USER' = 'x'"), INVALID_PROPERTY, "'user' is given twice");
    }

    @Test
    void aParameterCanStandForAPassword() {
        engine.update(
                "ALTER CATALOG h2 SET PROPERTIES ('password' = ?, 'connection_pool_max_size' = ?)", "marker-secret", 2);

        assertThat(engine.rows("SHOW TABLES FROM hr")).containsExactly("staff");
    }

    @Test
    void showCreateCatalogRunsAgainGivenThePassword() {
        engine.update("ALTER CATALOG h2 MODIFY COMMENT 'it''s a \\\\ \"test\"'");
        String shown = engine.rows("SHOW CREATE CATALOG h2").get(0);
        assertThat(shown).doesNotContain("marker-secret");

        engine.update("DROP CATALOG h2");
        engine.assertFails(shown.substring("h2|".length()), INVALID_PROPERTY, "'password'", "Put the secret back");
        engine.update(
                shown.substring("h2|".length()).replaceFirst("'password' = '[^']+'", "'password' = 'marker-secret'"));

        assertThat(engine.rows("SHOW CREATE CATALOG h2")).containsExactly(shown);
        assertThat(engine.rows("SHOW TABLES FROM h2.hr")).containsExactly("staff");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE CATALOG c PROPERTIES ('password' = marker)",
                "CREATE CATALOG c PROPERTIES ('password' = `marker`)",
                "CREATE CATALOG c PROPERTIES ('password' 'marker')",
                "CREATE CATALOG c PROPERTIES ('password' = 'a'marker'b')",
                "CREATE CATALOG c PROPERTIES ('password' = 'marker)",
                "CREATE CATALOG c PROPERTIES ('user' = 'u, 'password' = 'marker')",
                "CREATE CATALOG c PROPERTIES ('pasword' = 'marker', 'jdbc_url' = 'jdbc:h2:mem:x')",
                "CREATE CATALOG c PROPERTIES ('jdbc_url' = 'h2:mem:x;password=marker')",
                "CREATE CATALOG c PROPERTIES ('password' = 'marker', 'password' = 'marker')",
                "CREAT CATALOG c PROPERTIES ('password' = 'marker')",
                "ALTER CATALOG h2 SET PROPERTIES ('password' = 'x') marker"
            })
    void aFaultyStatementNeverEchoesItsPassword(String sql) {
        assertThat(catchThrowable(() -> engine.update(sql)))
                .isInstanceOf(BraidException.class)
                .hasMessageNotContaining("marker");
    }

    @Test
    void switchAndUseChooseWhereShortNamesPoint() {
        engine.update("SWITCH h2");
        assertThat(engine.session().database()).isEmpty();

        engine.update("USE hr");
        assertThat(engine.rows("SHOW TABLES")).containsExactly("staff");

        engine.assertFails("USE nowhere", DATABASE_NOT_FOUND, "nowhere");
        engine.assertFails("SWITCH h3", CATALOG_NOT_FOUND, "h2");
        assertThat(engine.session().database()).contains("hr");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "->", quoteCharacter = '"', textBlock = """
                    SHOW DATABASES                                  -> hr public shop
                    show schemas in h2 like '_r'                    -> hr
                    SHOW TABLES FROM h2.shop;                       -> item item_log itemized
                    SHOW FULL TABLES LIKE 'item_%'                  -> item_log itemized
                    SHOW TABLES LIKE 'item\\_%'                     -> item_log
                    SHOW TABLES LIKE '%m%%e%d'                      -> itemized
                    SHOW TABLES FROM information_schema             -> columns schemata tables
                    SHOW COLUMNS FROM staff FROM hr                 -> id|INT|YES|integer|
                    SHOW COLUMNS FROM h2.shop.item LIKE 'PRI%'      -> price|DECIMAL(7,2)|NO|decimal(7,2)|
                    SHOW KEYS FROM item                             -> id|1 region|2
                    DESC information_schema.schemata                -> CATALOG_NAME|STRING|YES|| SCHEMA_NAME|STRING|YES||
                    SHOW FUNCTIONS LIKE 'MONEY%'                    -> money_format|SCALAR
                    """)
    void showLists(String sql, String rows) {
        assertThat(String.join(" ", engine.rows(sql))).isEqualToIgnoringCase(rows);
    }

    @Test
    void describeGivesFieldTypeAndNullThenTheSourcesType() {
        try (Result result = engine.session().execute("DESCRIBE item")) {
            assertThat(result.columns())
                    .extracting(Column::name)
                    .containsExactly("Field", "Type", "Null", "SourceType", "Key");
            assertThat(TestEngine.rows(result).get(1)).isEqualToIgnoringCase("id|BIGINT|NO|bigint|PRI");
        }
    }

    @Test
    void showPluginsListsTheirUrls() {
        assertThat(engine.rows("SHOW PLUGINS LIKE 'h2'"))
                .singleElement()
                .asString()
                .startsWith("h2|jdbc:h2:|");
    }

    @ParameterizedTest
    @ValueSource(strings = {"REFRESH h2", "REFRESH CATALOG h2", "REFRESH DATABASE h2.hr", "REFRESH TABLE hr.staff"})
    void refreshDropsCachedMetadata(String refresh) throws SQLException {
        assertThat(engine.rows("DESC hr.staff")).hasSize(1);
        engine.atSource("ALTER TABLE hr.staff ADD name varchar(9)");

        engine.update(refresh);

        assertThat(engine.rows("DESC hr.staff")).hasSize(2);
    }

    @Test
    void refreshingWhatDoesNotExistIsAnError() {
        engine.assertFails("REFRESH h3", CATALOG_NOT_FOUND);
        engine.assertFails("REFRESH DATABASE nowhere", DATABASE_NOT_FOUND);
        engine.assertFails("REFRESH TABLE nothing", TABLE_NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "USE hr",
                "SHOW TABLES FROM hr",
                "DESC hr.staff",
                "SELECT * FROM hr.staff",
                "INSERT INTO hr.staff VALUES (1)",
                "DELETE FROM hr.staff",
                "DROP TABLE hr.staff",
                "CREATE TABLE hr.copy AS SELECT 1 AS a",
                "ANALYZE TABLE hr.staff"
            })
    void aHiddenDatabaseCannotBeReachedByName(String sql) {
        engine.update(
                "ALTER CATALOG h2 SET PROPERTIES ('only_specified_database' = 'true', 'include_database_list' = 'shop')");

        engine.assertFails(sql, DATABASE_NOT_FOUND, "hr");
    }

    @Test
    void informationSchemaDescribesItsCatalog() {
        assertThat(engine.rows("SELECT * FROM information_schema.schemata WHERE schema_name <> 'public' ORDER BY 2"))
                .containsExactly("h2|hr", "h2|shop");
        assertThat(engine.rows("SELECT table_name FROM h2.INFORMATION_SCHEMA.TABLES WHERE table_schema = 'hr'"))
                .containsExactly("staff");
        assertThat(engine.rows("""
                        SELECT column_name, is_nullable, data_type, character_maximum_length, numeric_scale, column_key
                        FROM information_schema.columns WHERE table_name = 'item' ORDER BY ordinal_position"""))
                .containsExactly(
                        "region|NO|int|NULL|0|PRI",
                        "id|NO|bigint|NULL|0|PRI",
                        "name|YES|varchar|9|NULL|",
                        "price|NO|decimal|NULL|2|");
    }

    @Test
    void informationSchemaAsksOnlyAboutTheTablesThatAFilterCanMatch() {
        Set<String> asked = ConcurrentHashMap.newKeySet();
        engine.restart(
                Braid.builder(),
                dialect -> dialect.with(new Metadata() {
                    @Override
                    public List<SourceColumn> columns(Connection connection, TableName table) throws SQLException {
                        asked.add(table.table());
                        return Metadata.super.columns(connection, table);
                    }
                }));
        String columns = "SELECT c.column_name FROM h2.information_schema.columns c WHERE ";

        assertThat(engine.rows(columns + "table_schema = ?", "hr")).containsExactly("id");
        assertThat(engine.rows(columns + "table_name IN ('item_log', 'none', NULL) AND is_nullable = 'YES'"))
                .containsExactly("seen");
        assertThat(asked).containsExactlyInAnyOrder("staff", "item_log");

        assertThat(engine.rows(columns + "table_name = 'itemized' OR table_schema = 'hr'"))
                .containsExactlyInAnyOrder("a", "id");
    }

    @Test
    void analyzeStoresExactFigures() throws SQLException {
        engine.atSource("INSERT INTO shop.item VALUES (1, 1, 'oak', 2.5), (1, 2, NULL, 2.5), (1, 3, 'elm', 10)");
        assertThat(engine.rows("SHOW TABLE STATS item")).containsExactly("h2.shop.item|NULL|source");

        engine.update("ANALYZE TABLE item (name)");
        engine.update("ANALYZE TABLE item (price) WITH SYNC");

        assertThat(engine.rows("SHOW TABLE STATS item")).containsExactly("h2.shop.item|3|ANALYZE");
        assertThat(engine.rows("SHOW COLUMN STATS item (id, name, price)"))
                .containsExactly("id|3|NULL|NULL|NULL|NULL", "name|3|2|1|elm|oak", "price|3|2|0|2.50|10.00");

        engine.update("DROP STATS item");

        assertThat(engine.rows("SHOW TABLE STATS item")).containsExactly("h2.shop.item|NULL|source");
    }
}
