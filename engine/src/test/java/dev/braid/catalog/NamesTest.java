package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.AMBIGUOUS_NAME;
import static dev.braid.spi.data.ErrorCode.COLUMN_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.DATABASE_NOT_FOUND;
import static dev.braid.spi.data.ErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.TableName;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NamesTest extends CatalogFixture {
    private Catalog plain;

    @BeforeEach
    void fillSource() throws SQLException {
        plain = create("plain");
        execute(plain, """
                CREATE SCHEMA "Shop"; CREATE SCHEMA "TWIN"; CREATE SCHEMA "twin";
                CREATE TABLE "Shop"."Item"(A INT); CREATE TABLE "Shop"."item"(B INT);
                CREATE TABLE "Shop"."Plain"("Id" INT PRIMARY KEY, "V" INT, "v" INT)""");
    }

    @Test
    void byDefaultNamesAreTheSourcesOwn() {
        assertThat(plain.databases()).containsExactly("PUBLIC", "Shop", "TWIN", "twin");
        assertThat(plain.defaultDatabase()).contains("PUBLIC");
        assertThat(plain.tables("Shop")).containsExactly("Item", "Plain", "item");
        assertThat(plain.table("Shop", "item").columns())
                .extracting(TableColumn::name)
                .containsExactly("B");
        assertFails(TABLE_NOT_FOUND, () -> plain.table("Shop", "plain"))
                .hasMessage("Catalog 'plain': Unknown table 'plain' in database 'Shop'. Did you mean 'Plain'?");
        assertFails(DATABASE_NOT_FOUND, () -> plain.tables("shop")).hasMessageEndingWith("Did you mean 'Shop'?");
        assertThat(plain.findTable("Shop", "It_m")).isEmpty();
    }

    @Test
    void columnsMatchInAnyCaseAnExactMatchFirst() {
        Table table = plain.table("Shop", "Plain");
        assertThat(table.primaryKey()).containsExactly(table.column("ID"));
        assertThat(table.column("v").source().name()).isEqualTo("v");
        assertFails(COLUMN_NOT_FOUND, () -> table.column("idd")).hasMessageEndingWith("Did you mean 'Id'?");
    }

    @Test
    void aCollisionOfLoweredNamesFailsOnlyThoseNames() {
        Catalog lower = create("lower", "lower_case_meta_names", "true");
        assertThat(lower.databases()).containsExactly("public", "shop", "twin");
        assertThat(lower.tables("shop")).containsExactly("item", "plain");
        Table table = lower.table("shop", "plain");
        assertThat(table.name()).isEqualTo("lower.shop.plain");
        assertThat(table.remote()).isEqualTo(new TableName("Shop", "Plain"));
        assertThat(table.column("id").name()).isEqualTo("id");

        assertFails(AMBIGUOUS_NAME, () -> lower.tables("twin"));
        assertFails(AMBIGUOUS_NAME, () -> lower.table("shop", "item"))
                .hasMessageContainingAll("'Item'", "meta_names_mapping");
        assertFails(AMBIGUOUS_NAME, () -> lower.remoteName("shop", "item"));
        assertFails(AMBIGUOUS_NAME, () -> table.column("v"));
    }

    @Test
    void aMappingSettlesCollisions() {
        Catalog mapped = create("mapped", "lower_case_meta_names", "true", "meta_names_mapping", """
                {"databases": [{"remoteDatabase": "TWIN", "mapping": "twin_1"}],
                 "tables": [{"remoteDatabase": "Shop", "remoteTable": "Item", "mapping": "item_1"},
                            {"remoteDatabase": "Shop", "remoteTable": "Later", "mapping": "soon"}],
                 "columns": [{"remoteDatabase": "Shop", "remoteTable": "Plain", "remoteColumn": "V", "mapping": "v_1"}]}""");
        assertThat(mapped.databases()).containsExactly("public", "shop", "twin", "twin_1");
        assertThat(mapped.table("shop", "item_1").remote().table()).isEqualTo("Item");
        assertThat(mapped.table("shop", "item").remote().table()).isEqualTo("item");
        assertThat(mapped.table("shop", "plain").columns())
                .extracting(TableColumn::name)
                .containsExactly("id", "v_1", "v");
        assertThat(mapped.remoteName("shop", "soon")).isEqualTo(new TableName("Shop", "Later"));
    }

    @Test
    void theCatalogsLowerCaseTableNamesLeavesColumnsAlone() {
        Table table = create("lower", "lower_case_table_names", "true").table("shop", "plain");
        assertThat(table.columns()).extracting(TableColumn::name).containsExactly("Id", "V", "v");
    }

    @Test
    void theEnginesModeOneLowersTablesOnly() {
        catalogs = engine("lower_case_table_names", "1");
        Catalog catalog = get("plain");
        assertThat(catalog.tables("Shop")).containsExactly("item", "plain");
        assertThat(catalog.localName(catalog.table("Shop", "PLAIN"))).isEqualTo(new TableName("Shop", "plain"));
        assertFails(AMBIGUOUS_NAME, () -> catalog.table("Shop", "Item"));
    }

    @Test
    void theEnginesModeTwoKeepsTablesCaseAndMatchesAny() {
        catalogs = engine("lower_case_table_names", "2");
        Catalog catalog = get("plain");
        assertThat(catalog.table("Shop", "PLAIN").name()).isEqualTo("plain.Shop.Plain");
        assertThat(catalog.table("Shop", "Item").remote().table()).isEqualTo("Item");
        assertFails(AMBIGUOUS_NAME, () -> catalog.table("Shop", "ITEM"));
    }

    @Test
    void aCachedListDoesNotHideWhatWasCreatedOrRenamedSince() throws SQLException {
        Catalog lower = create("lower", "lower_case_meta_names", "true");
        assertThat(lower.tables("shop")).doesNotContain("fresh");
        execute(plain, """
                CREATE SCHEMA LATE; CREATE TABLE "Shop".FRESH(A INT); ALTER TABLE "Shop"."Plain" RENAME TO "Shop".PLAIN""");
        assertThat(lower.table("shop", "plain").remote().table()).isEqualTo("PLAIN");
        assertThat(lower.findTable("shop", "fresh")).isPresent();
        assertThat(lower.tables("late")).isEmpty();
    }

    @Test
    void onlyTheUrlsDatabaseIsVisibleIfNoListSaysOtherwise() {
        Catalog only = create("only", "only_specified_database", "true");
        assertThat(only.databases()).containsExactly("PUBLIC");
        assertFails(DATABASE_NOT_FOUND, () -> only.table("Shop", "Plain"));
        assertFails(DATABASE_NOT_FOUND, () -> only.remoteName("Shop", "New"));
    }

    @Test
    void excludingBeatsIncluding() {
        Catalog both = create(
                "both",
                "only_specified_database",
                "true",
                "include_database_list",
                "Shop, twin,TWIN",
                "exclude_database_list",
                "TWIN");
        Catalog others = create("others", "only_specified_database", "true", "exclude_database_list", "Shop");
        assertThat(both.databases()).containsExactly("Shop", "twin");
        assertThat(both.defaultDatabase()).isEmpty();
        assertThat(others.databases()).containsExactly("PUBLIC", "TWIN", "twin");
        assertFails(DATABASE_NOT_FOUND, () -> others.tables("Shop"));
    }
}
