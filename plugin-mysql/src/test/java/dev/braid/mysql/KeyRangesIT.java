package dev.braid.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.spi.Split;
import dev.braid.spi.TableName;
import dev.braid.testkit.server.ServerKind;
import dev.braid.testkit.server.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyRangesIT {
    @Test
    void partsHoldEachRowOnceAndOnlyAnIntegerKeyIsCut() throws SQLException {
        try (TestDatabase database = ServerKind.MYSQL.createDatabase();
                Connection connection = database.connect()) {
            database.execute(
                    "CREATE TABLE keyed (k bigint PRIMARY KEY)",
                    "INSERT INTO keyed VALUES (-9223372036854775808), (0), (9223372036854775807)",
                    "CREATE TABLE nullable (k int, KEY (k))",
                    "CREATE TABLE named (k varchar(9) PRIMARY KEY)");

            List<Split> parts = KeyRanges.of(connection, new TableName(database.schema(), "keyed"), 3);

            assertThat(parts.stream().map(part -> database.query("SELECT k FROM keyed WHERE " + part.condition())))
                    .containsExactly(List.of("-9223372036854775808"), List.of("0"), List.of("9223372036854775807"));
            assertThat(KeyRanges.of(connection, new TableName(database.schema(), "nullable"), 3))
                    .isEmpty();
            assertThat(KeyRanges.of(connection, new TableName(database.schema(), "named"), 3))
                    .isEmpty();
        }
    }
}
