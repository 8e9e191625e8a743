package dev.braid.postgresql;

import dev.braid.testkit.engine.OnTwoDrivers;
import dev.braid.testkit.server.ServerKind;
import java.util.Map;

abstract class OnPostgresql extends OnTwoDrivers {
    static final Map<String, String> OLD_DRIVER =
            driverAt("plugin-postgresql/target/old_drivers/postgresql-42.5.1.jar");

    OnPostgresql() {
        super(ServerKind.POSTGRESQL, OLD_DRIVER);
    }

    /** Creates a table with some rows, and returns its name. */
    final String table(String columns, String... rows) {
        String name = name();
        database.execute("CREATE TABLE " + name + " (" + columns + ")");
        if (rows.length > 0) {
            database.execute("INSERT INTO " + name + " VALUES (" + String.join("), (", rows) + ")");
        }
        return name;
    }

    /** Creates a table or a view of a query, and returns its name. */
    final String create(String kind, String query) {
        String name = name();
        database.execute("CREATE " + kind + " " + name + " AS " + query, "ANALYZE " + name);
        return name;
    }

    /** A table whose column {@code id} holds 1 to a number. */
    final String numbers(int count) {
        return create("TABLE", "SELECT generate_series(1, " + count + ") AS id");
    }
}
