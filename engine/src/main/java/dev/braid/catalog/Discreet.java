package dev.braid.catalog;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The connection that HikariCP gets. Hikari logs connections and their failures, and a driver may put its URL in both. */
record Discreet(Connection connection, Secrets secrets, Predicate<Connection> check) implements InvocationHandler {
    /** The check takes the place of {@link Connection#isValid}. */
    static Connection wrap(Connection connection, Secrets secrets, Predicate<Connection> check) {
        Class<?>[] types = {Connection.class};
        return (Connection) Proxy.newProxyInstance(
                Discreet.class.getClassLoader(), types, new Discreet(connection, secrets, check));
    }

    static Connection unwrap(Connection wrapped) {
        return ((Discreet) Proxy.getInvocationHandler(wrapped)).connection();
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return switch (method.getName()) {
                case "toString" -> secrets.redact(connection.toString());
                // Hikari asks once and has no use for the answer. If that call failed, it would refuse all connections.
                case "getTransactionIsolation" -> Connection.TRANSACTION_NONE;
                case "isValid" -> check.test(connection);
                default -> method.invoke(connection, arguments);
            };
        } catch (InvocationTargetException e) {
            throw e.getTargetException() instanceof SQLException failure
                    ? new SQLException(
                            secrets.redact(failure.toString()), failure.getSQLState(), failure.getErrorCode())
                    : e.getTargetException();
        }
    }
}
