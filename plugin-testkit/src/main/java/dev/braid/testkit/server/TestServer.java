package dev.braid.testkit.server;

import dev.braid.testkit.server.Recipe.Login;
import java.util.UUID;

/** A running server on 127.0.0.1. Other tests may be using it, so each works in a database of its own. */
public record TestServer(ServerKind kind, int port) {
    /** The administrator's login, for settings of the whole server. Closing it does nothing. */
    public TestDatabase admin() {
        return database(kind.recipe().admin(), () -> {});
    }

    /** One of this server's databases, entered as the administrator. Closing it does nothing. */
    public TestDatabase asAdmin(TestDatabase database) {
        return database.as(admin().user(), admin().password());
    }

    /** A database with a unique name and, where the server has users, an owner of the same name with a password. */
    public TestDatabase createDatabase() {
        String name = "t" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        return database(kind.recipe().create(admin(), name), () -> kind.recipe().drop(admin(), name));
    }

    private TestDatabase database(Login login, Runnable drop) {
        return new TestDatabase(
                kind.recipe().url(port, login.database()), login.user(), login.password(), login.schema(), drop);
    }
}
