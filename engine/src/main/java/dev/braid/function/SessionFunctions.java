package dev.braid.function;

import static dev.braid.spi.data.DataType.STRING;

import dev.braid.remote.Expression.Literal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that tell of the session. */
final class SessionFunctions {
    private SessionFunctions() {}

    static void define(Table table) {
        constant(table, "database", Environment::database).alias("schema", "current_database");
        constant(table, "current_catalog", Environment::catalog);
        constant(table, "user", Environment::user).alias("current_user", "session_user");
        constant(table, "version", environment -> Environment.version());
    }

    private static Definition constant(Table table, String name, Function<Environment, @Nullable String> value) {
        return table.scalar(name).means((arguments, environment) -> new Literal(value.apply(environment), STRING));
    }
}
