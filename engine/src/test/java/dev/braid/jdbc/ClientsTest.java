package dev.braid.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** The driver under other people's clients. */
public class ClientsTest {
    public record Item(int id, String name, BigDecimal price, LocalDate added) {}

    @TempDir
    Path directory;

    @Test
    void jdbiWritesAndMapsRowsThroughAHikariPool() throws SQLException {
        try (JdbcHome home = new JdbcHome(directory);
                HikariDataSource pool = pool(home)) {
            Jdbi jdbi = Jdbi.create(pool).registerRowMapper(ConstructorMapper.factory(Item.class));
            Item bench = new Item(3, "it's", new BigDecimal("229.00"), LocalDate.of(2025, 2, 11));
            Item shelf = new Item(4, "shelf", null, null);
            jdbi.useHandle(handle -> {
                PreparedBatch batch = handle.prepareBatch("INSERT INTO item VALUES (:id, :name, :price, :added)");
                assertThat(batch.bindMethods(bench)
                                .add()
                                .bindMethods(shelf)
                                .add()
                                .execute())
                        .containsExactly(1, 1);
            });
            assertThat(IntStream.range(0, 16)
                            .parallel()
                            .mapToObj(i ->
                                    jdbi.withHandle(handle -> handle.createQuery("SELECT * FROM item WHERE id = :id")
                                            .bind("id", 3 + i % 2)
                                            .mapTo(Item.class)
                                            .one())))
                    .hasSize(16)
                    .containsOnly(bench, shelf);
        }
    }

    private static HikariDataSource pool(JdbcHome home) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(home.url);
        config.setCatalog("h2");
        config.setSchema("shop");
        config.setMaximumPoolSize(3);
        return new HikariDataSource(config);
    }

    @Test
    void sqlLineBrowsesAndQueries() throws Exception {
        Path script = Files.writeString(directory.resolve("script.sql"), """
                !outputformat csv
                !tables
                !columns item
                !primarykeys item
                !dbinfo
                INSERT INTO h2.shop.item (id, name) VALUES (3, 'bench');
                SELECT name, price, added FROM h2.shop.item ORDER BY id;
                """);
        try (JdbcHome home = new JdbcHome(directory)) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            SqlLine client = new SqlLine();
            client.setOutputStream(printed);
            client.setErrorStream(printed);
            String[] arguments = {
                "-u",
                home.url,
                "-n",
                "",
                "-p",
                "",
                "--run=" + script,
                "--propertiesFile=" + directory.resolve("sqlline.properties"),
                "--historyFile=" + directory.resolve("history")
            };
            SqlLine.Status status = client.begin(arguments, InputStream.nullInputStream(), false);
            assertThat(printed.toString(UTF_8))
                    .contains(
                            "'h2','shop','many','TABLE'",
                            "'item','price','3','DECIMAL'",
                            "'item','id','1'",
                            "1 row affected")
                    .contains("'lamp','24.95','2025-01-09'", "'bench'")
                    .doesNotContain("Error");
            assertThat(status).isEqualTo(SqlLine.Status.OK);
        }
    }
}
