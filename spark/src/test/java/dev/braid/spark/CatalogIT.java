package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.Test;

class CatalogIT extends OnSpark {
    @Test
    void listsDatabasesAndTablesAsTheSourceHasThemNow() {
        assertThat(rows("SHOW DATABASES IN pg")).containsExactly("public");
        assertThat(rows("SHOW DATABASES IN my")).containsExactly(MY.schema());
        PG.execute("CREATE TABLE \"odd.Name\" (\"a.b\" int)", "INSERT INTO \"odd.Name\" VALUES (1), (2)");
        assertThat(SparkSetup.rows(SPARK.sql("SHOW TABLES IN pg.public"))).contains("public, odd.Name, false");
        assertThat(rows("SELECT * FROM pg.`odd.Name` WHERE `a.b` > 1")).containsExactly("2");
        assertThatThrownBy(() -> sql("SELECT * FROM pg.absent")).hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void readsAndWritesPostgresqlTypesWithoutLoss() {
        PG.execute(
                """
                CREATE TABLE kinds (b bool, s int2, i int4 NOT NULL, l int8, f float4, d float8, n numeric(10,2), w numeric(38,10),
                    day date, t timestamp(3), z timestamptz, c char(4), v varchar(5), x bytea, u uuid, a int4[], m text[])""",
                """
                INSERT INTO kinds VALUES (true, -32768, 1, 9223372036854775807, 0.1, 'NaN', -12.34,
                    1234567890123456789012345678.0123456789, '1500-03-01', '2024-03-31 02:30:00.123', '2024-10-27 00:30:00+00',
                    'ab', 'é😀 ', '\\x00ff', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{1,NULL}', '{"x y",""}')""",
                "INSERT INTO kinds (i, day, t, z) VALUES (2, 'infinity', '-infinity', 'infinity')",
                "CREATE TABLE kinds_copy (LIKE kinds)");
        assertThat(sql("SELECT * FROM pg.kinds").schema().toDDL())
                .isEqualTo(
                        "b BOOLEAN,s SMALLINT,i INT NOT NULL,l BIGINT,f FLOAT,d DOUBLE,n DECIMAL(10,2),w DECIMAL(38,10),day DATE,"
                                + "t TIMESTAMP_NTZ,z TIMESTAMP,c STRING,v STRING,x STRING,u STRING,a ARRAY<INT>,m ARRAY<STRING>");
        assertThat(rows("SELECT cast(struct(*) AS string) FROM pg.kinds WHERE i = 1"))
                .containsExactly(
                        "{true, -32768, 1, 9223372036854775807, 0.1, NaN, -12.34, 1234567890123456789012345678.0123456789, "
                                + "1500-03-01, 2024-03-31 02:30:00.123, 2024-10-27 06:00:00, ab, é😀 , 0x00FF, "
                                + "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11, [1, NULL], [x y, ]}");
        sql("INSERT INTO pg.kinds_copy SELECT * FROM pg.kinds");
        assertThat(PG.query("SELECT * FROM kinds_copy ORDER BY i"))
                .isEqualTo(PG.query("SELECT * FROM kinds ORDER BY i"));
    }

    @Test
    void readsAndWritesMysqlTypesWithoutLoss() {
        MY.execute(
                "CREATE TABLE kinds (t tinyint, u bigint unsigned, d datetime(6), z timestamp NULL, j json, e enum('a','b'))",
                "SET time_zone = '+00:00'",
                "INSERT INTO kinds VALUES (-128, 18446744073709551615, '9999-12-31 23:59:59.999999', '2024-01-01 00:00:00', '[1]', 'b')",
                "CREATE TABLE kinds_copy LIKE kinds");
        assertThat(sql("SELECT * FROM my.kinds").schema().toDDL())
                .isEqualTo("t TINYINT,u DECIMAL(38,0),d TIMESTAMP_NTZ,z TIMESTAMP,j STRING,e STRING");
        assertThat(rows("SELECT cast(struct(*) AS string) FROM my.kinds"))
                .containsExactly(
                        "{-128, 18446744073709551615, 9999-12-31 23:59:59.999999, 2024-01-01 05:30:00, [1], b}");
        sql("INSERT INTO my.kinds_copy SELECT * FROM my.kinds");
        assertThat(MY.query("SELECT * FROM kinds_copy")).isEqualTo(MY.query("SELECT * FROM kinds"));
    }

    @Test
    void refusesOnlyTheQueriesThatUseAnUnsupportedColumn() {
        PG.execute("CREATE TABLE searched (id int, words tsvector DEFAULT 'a')");
        sql("INSERT INTO pg.searched (id) VALUES (1)");
        assertThat(PG.query("SELECT * FROM searched")).containsExactly("1, 'a'");
        assertThat(rows("SELECT * EXCEPT (words) FROM pg.searched")).containsExactly("1");
        assertThatThrownBy(() -> rows("SELECT * FROM pg.searched"))
                .hasMessageContainingAll("words", "tsvector", "EXCEPT");
    }

    @Test
    void followsAChangedTableAndFailsAQueryBuiltBeforeTheChange() {
        PG.execute("CREATE TABLE changing (n numeric(5,1))", "INSERT INTO changing VALUES (1.5)");
        Dataset<Row> before = sql("SELECT * FROM pg.changing");
        assertThat(SparkSetup.rows(before)).containsExactly("1.5");
        PG.execute("ALTER TABLE changing ALTER n TYPE numeric(5,2)", "UPDATE changing SET n = 1.25");
        assertThat(rows("SELECT * FROM pg.changing")).containsExactly("1.25");
        assertThatThrownBy(before::collectAsList).hasMessageContaining("has been changed");
    }

    @Test
    void keepsPasswordsOutOfPlansAndErrors() {
        PG.execute("CREATE TABLE explained (id int)");
        assertThat(rows("EXPLAIN EXTENDED INSERT INTO pg.explained SELECT * FROM pg.explained")
                        .get(0))
                .contains("QUERY: SELECT")
                .doesNotContain(PG.password(), PG.url());
        configure("denied", Map.of("jdbc_url", PG.url() + "?password=not-the-password", "user", PG.user()));
        assertThatThrownBy(() -> sql("SHOW DATABASES IN denied"))
                .hasMessageContainingAll("denied", "Login failed")
                .hasMessageNotContaining("not-the-password");
    }

    @Test
    void refusesASecretThatSparksUiWouldShow() {
        configure("shown", Map.of("jdbc_url", MY.url().replace("//", "//me:hunter2@")));
        assertThatThrownBy(() -> sql("SHOW DATABASES IN shown"))
                .hasMessageContainingAll("spark.sql.catalog.shown.jdbc_url", "spark.redaction.regex")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void namesAMisspeltPropertyAMissingCatalogAndAMissingHome() {
        configure("misspelt", Map.of("jdbc_url", PG.url(), "usr", "me"));
        assertThatThrownBy(() -> sql("SHOW DATABASES IN misspelt")).hasMessageContainingAll("usr", "user");
        configure("unstored", Map.of());
        assertThatThrownBy(() -> sql("SHOW DATABASES IN unstored")).hasMessageContaining("Unknown catalog 'unstored'");
        SparkSetup.catalog("homeless", HOME.path().resolve("absent"), Map.of()).forEach(SPARK.conf()::set);
        assertThatThrownBy(() -> sql("SHOW DATABASES IN homeless"))
                .hasMessageContaining("spark.sql.catalog.homeless.home");
    }

    @Test
    void keepsPluginsAndDriversOffSparksClassPath() {
        MY.execute("CREATE TABLE one AS SELECT 1 AS id");
        assertThat(rows("SELECT * FROM my.one")).containsExactly("1");
        for (String name : List.of("com.mysql.cj.jdbc.Driver", "dev.braid.mysql.MySqlPlugin")) {
            assertThatThrownBy(() -> Utils.getContextOrSparkClassLoader().loadClass(name))
                    .isInstanceOf(ClassNotFoundException.class);
        }
    }
}
