package dev.braid.jdbc;

import dev.braid.Braid;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:braid:<home>}. All that follows the prefix is the home's path; with none, catalogs live in
 * memory. Connections to one home share an engine, which stops when the last of them closes.
 */
public final class BraidDriver implements Driver {
    private static final String PREFIX = "jdbc:braid:";
    private static final SharedEngines ENGINES = new SharedEngines();

    static {
        try {
            DriverManager.registerDriver(new BraidDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** For {@link java.util.ServiceLoader} and connection pools. */
    public BraidDriver() {}

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Properties properties = given == null ? new Properties() : given;
        SharedEngines.Share share = Failures.translating(() -> ENGINES.share(url.substring(PREFIX.length())));
        try {
            String user = properties.getProperty("user", "");
            Braid engine = share.engine();
            Connection connection = new BraidConnection(
                    url,
                    share,
                    Failures.translating(() -> user.isEmpty() ? engine.openSession() : engine.openSession(user)));
            return startingIn(connection, properties);
        } catch (SQLException | RuntimeException e) {
            share.close();
            throw e;
        }
    }

    private static Connection startingIn(Connection connection, Properties properties) throws SQLException {
        try {
            connection.setCatalog(properties.getProperty("catalog"));
            connection.setSchema(properties.getProperty("schema"));
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties given) {
        return new DriverPropertyInfo[] {
            property(given, "user", "Whose privileges apply. Braid checks no password."),
            property(given, "catalog", "The catalog to start in."),
            property(given, "schema", "The database of that catalog to start in.")
        };
    }

    private static DriverPropertyInfo property(@Nullable Properties given, String name, String description) {
        DriverPropertyInfo property = new DriverPropertyInfo(name, given == null ? null : given.getProperty(name));
        property.description = description;
        return property;
    }

    @Override
    public int getMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getMinorVersion() {
        return versionPart(1);
    }

    static int versionPart(int index) {
        return Integer.parseInt(Braid.version().split("\\D+", -1)[index]);
    }

    /** False, since compliance needs transactions. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Braid logs through SLF4J");
    }
}
