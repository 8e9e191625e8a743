package dev.braid.catalog;

import static dev.braid.spi.data.ErrorCode.INVALID_STATEMENT;
import static dev.braid.spi.data.ErrorCode.PLUGIN_ERROR;
import static dev.braid.spi.data.ErrorCode.SOURCE_ERROR;
import static dev.braid.spi.data.ErrorCode.TIMED_OUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.TableStatistics;
import dev.braid.spi.data.DataType;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataCacheTest extends CatalogFixture {
    private final WatchedPlugin plugin = new WatchedPlugin();
    private Catalog catalog;

    @BeforeEach
    void fillSource() throws SQLException {
        catalogs = engine(List.of(plugin));
        catalog = create("c", "connection_pool_max_size", "1");
        execute(catalog, "CREATE TABLE T(A INT NOT NULL, B DECIMAL(5,2))");
        plugin.calls.clear();
    }

    @Test
    void aTableIsLoadedOnceAndWithoutListingTheOthers() {
        assertThat(catalog.cachedTable("PUBLIC", "T")).isEmpty();
        Table table = table();
        assertThat(table()).isSameAs(table);
        assertThat(catalog.cachedTable("PUBLIC", "T")).containsSame(table);
        assertThat(catalog.statistics(table).rows()).isEqualTo(7);
        assertThat(catalog.statistics(table).rows()).isEqualTo(7);
        assertThat(catalog.isCurrent(table)).isTrue();
        assertThat(plugin.calls).containsExactly("signature", "columns", "statistics", "signature");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE T ADD C INT",
                "ALTER TABLE T ALTER B DECIMAL(5,3)",
                "ALTER TABLE T ALTER A BIGINT",
                "ALTER TABLE T ALTER A DROP NOT NULL",
                "ALTER TABLE T ALTER A RENAME TO Z",
                "DROP TABLE T"
            })
    void aChangeAtTheSourceIsNoticed(String change) throws SQLException {
        Table table = table();
        execute(catalog, change);
        assertThat(catalog.isCurrent(table)).isFalse();
        assertThat(catalog.isCurrent(table)).isFalse();
        assertThat(catalog.findTable("PUBLIC", "T").stream()).allMatch(catalog::isCurrent);
    }

    @Test
    void withoutASignatureTheColumnsAreCompared() throws SQLException {
        refuse("signature");
        Table table = table();
        assertThat(catalog.isCurrent(table)).isTrue();
        execute(catalog, "ALTER TABLE T ADD C INT");
        assertThat(catalog.isCurrent(table)).isFalse();
    }

    @Test
    void estimatesThatTheAccountMayNotReadAreUnknown() {
        refuse("statistics");
        assertThat(catalog.statistics(table())).isEqualTo(TableStatistics.UNKNOWN);
    }

    @Test
    void eachKindOfRefreshDropsTheTable() {
        List<Runnable> refreshes = List.of(
                () -> catalogs.refresh("c"),
                () -> catalog.refreshDatabase("PUBLIC"),
                () -> catalog.refreshTable("PUBLIC", "T"),
                () -> catalog.forget(table()));
        for (Runnable refresh : refreshes) {
            Table before = table();
            refresh.run();
            assertThat(table()).isNotSameAs(before);
            assertThat(catalog.isCurrent(before)).isTrue();
        }
    }

    @Test
    void anAnswerFromBeforeARefreshIsNotKept() {
        plugin.hook = call -> catalog.refresh();
        table();
        assertThat(catalog.cachedTable("PUBLIC", "T")).isEmpty();
    }

    @Test
    void listsExpire() throws Exception {
        Catalog brief = create("brief", "metadata_refresh_interval_sec", "1");
        assertThat(brief.tables("PUBLIC")).isEqualTo(catalog.tables("PUBLIC"));
        execute(catalog, "CREATE TABLE U(A INT)");
        await("the new table is listed", () -> brief.tables("PUBLIC").contains("U"));
        assertThat(catalog.tables("PUBLIC")).containsExactly("T");
    }

    @Test
    void aQuestionWithNoAnswerTimesOutAndFreesItsPlaceInThePool() throws SQLException {
        Catalog hasty = create("hasty", "metadata_timeout_ms", "1000", "connection_pool_max_size", "1");
        CountDownLatch never = new CountDownLatch(1);
        closing(never::countDown);
        plugin.hook = call -> {
            if (call.equals("tables")) {
                never.await();
            }
        };
        assertFails(TIMED_OUT, () -> hasty.tables("PUBLIC")).hasMessageContaining("metadata_timeout_ms");
        assertThat(select(hasty, "1")).isEqualTo("1");
    }

    @Test
    void anErrorFromAPluginFailsOnlyThatCall() {
        plugin.hook = call -> {
            throw new NoSuchMethodError("gone");
        };
        assertFails(PLUGIN_ERROR, this::table).hasMessageContainingAll("Catalog 'c'", "NoSuchMethodError: gone");
        plugin.hook = call -> {};
        assertThat(table().columns()).hasSize(2);
    }

    @Test
    void aPassedThroughQueryIsATable() {
        Table result = catalog.query("SELECT B AS PRICE FROM T");
        assertThat(result.query()).isEqualTo("SELECT B AS PRICE FROM T");
        assertThat(result.column("price").type()).isEqualTo(DataType.decimal(5, 2));
        assertFails(INVALID_STATEMENT, () -> catalog.query("DELETE FROM T")).hasMessageContaining("EXECUTE_STMT");
        assertFails(SOURCE_ERROR, () -> catalog.query("SELECT NOPE FROM T")).hasMessageContaining("NOPE");
    }

    private Table table() {
        return catalog.table("PUBLIC", "T");
    }

    private void refuse(String question) {
        plugin.hook = call -> {
            if (call.equals(question)) {
                throw new SQLException("permission denied", "42501");
            }
        };
    }
}
