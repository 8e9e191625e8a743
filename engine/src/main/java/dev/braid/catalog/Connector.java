package dev.braid.catalog;

import dev.braid.plugin.DriverRecord;
import dev.braid.plugin.DriverRequest;
import dev.braid.plugin.InstalledPlugin;
import dev.braid.plugin.LoadedPlugin;
import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A catalog's plugin and driver, loaded and checked, and ready to connect. */
final class Connector implements CatalogContext, AutoCloseable {
    private final String name;
    private final Installation installation;
    private final Configuration configuration;
    private final PluginChoice choice;
    private final InstalledPlugin plugin;
    private final LoadedPlugin loaded;
    private final Connections connections;
    private final Failures failures;
    private final Errands errands;

    /** Checks all that can be checked without a connection. */
    static Connector load(String name, Definition definition, Configuration configuration, Installation installation) {
        PluginChoice choice = PluginChoice.of(installation.plugins(), configuration.properties(), definition.plugin());
        configuration.refuseUnknown(choice.properties());
        InstalledPlugin first = choice.first(configuration.values().keySet());
        Connector connector = new Connector(name, installation, configuration, choice, first, definition.driver());
        try {
            if (!choice.owner().equals(first) && !choice.owner().isStandard()) {
                connector.with(choice.owner()).close();
            }
            return connector;
        } catch (RuntimeException | Error e) {
            connector.close();
            throw e;
        }
    }

    private Connector(
            String name,
            Installation installation,
            Configuration configuration,
            PluginChoice choice,
            InstalledPlugin plugin,
            @Nullable DriverRecord recorded) {
        this.name = name;
        this.installation = installation;
        this.configuration = configuration;
        this.choice = choice;
        this.plugin = plugin;
        CatalogProperties given = configuration.properties();
        List<String> classes = choice.driverClasses(given.getUrl());
        this.loaded = installation
                .drivers()
                .load(
                        plugin,
                        new DriverRequest(
                                given.getUrl(),
                                given.getDriverUrl(),
                                given.getDriverClass(),
                                given.getChecksum(),
                                classes,
                                recorded));
        try {
            this.connections = loaded.connections(this);
            connections.unsafeProperties().forEach(this::refuseIfSet);
        } catch (RuntimeException | Error e) {
            loaded.close();
            throw e;
        }
        this.failures = new Failures(name, new Secrets(configuration.values()), connections);
        this.errands = new Errands("braid-catalog-" + name, loaded.loader());
    }

    /** The same catalog and driver under another plugin. The caller closes it. */
    Connector with(InstalledPlugin other) {
        return new Connector(name, installation, configuration, choice, other, loaded.file());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String url() {
        return configuration.properties().getUrl();
    }

    @Override
    public Map<String, String> properties() {
        return configuration.values();
    }

    @Override
    public Map<String, String> urlProperties() {
        return JdbcUrls.properties(url());
    }

    @Override
    public DataType unboundedDecimalType() {
        return configuration.properties().getUnboundedDecimalType();
    }

    @Override
    public Path spillDirectory() {
        return installation.settings().getSpillDirectory();
    }

    @Override
    public Connection connect(String url) throws SQLException {
        Connection connection = dial(url);
        try {
            return setUp(connection);
        } catch (SQLException | RuntimeException | Error e) {
            Errands.end(connection);
            throw e;
        }
    }

    /** A connection that is not set up, since the server may turn out to be another plugin's. */
    Connection dial(String url) throws SQLException {
        configuration.requireEnvironment();
        Properties settings = new Properties();
        Map<String, String> inUrl = JdbcUrls.properties(url);
        connections.defaults().forEach((key, value) -> {
            if (!inUrl.containsKey(key.toLowerCase(Locale.ROOT))) {
                settings.setProperty(key, value);
            }
        });
        for (String key : List.of("user", "password")) {
            if (properties().containsKey(key)) {
                settings.setProperty(key, properties().get(key));
            }
        }
        Connection connection = loaded.driver().connect(connections.url(url), settings);
        if (connection == null) {
            String driver = loaded.driver().getClass().getName();
            throw new BraidException(
                    ErrorCode.DRIVER_ERROR,
                    "The driver " + driver
                            + " does not take this jdbc_url. Check jdbc_url, driver_url and driver_class");
        }
        return connection;
    }

    Connection setUp(Connection connection) throws SQLException {
        connection.setAutoCommit(true);
        connections.setUp(connection);
        return connection;
    }

    Dialect dialect(Connection connection) throws SQLException {
        Dialect dialect = loaded.plugin().open(this, connection);
        return dialect.with(configuration.properties().getFunctionRules().applyTo(dialect.pushdown()));
    }

    /** Does work that makes a connection, within the time that the catalog allows for that. */
    <T extends AutoCloseable> T connecting(Callable<T> work) {
        int millis = configuration.pool().getConnectTimeoutMillis();
        return errands.run(
                work,
                millis,
                failures::ofConnecting,
                () -> new BraidException(
                        ErrorCode.CONNECTION_FAILED,
                        "The source did not answer within " + millis
                                + " ms. Check the catalog's jdbc_url, and that the server "
                                + "is running, or raise connect_timeout_ms"));
    }

    boolean answers(Duration limit) {
        try {
            return within(limit, () -> knock(limit));
        } catch (BraidException e) {
            return e.code() != ErrorCode.TIMED_OUT;
        }
    }

    /** Whether a connection works. This keeps to the pool's limit and can be interrupted, as not every driver's check does. */
    boolean isValid(Connection connection) {
        Duration limit = Duration.ofMillis(Pool.VALIDATION_MILLIS);
        try {
            return within(limit, () -> connection.isValid((int) limit.toSeconds()));
        } catch (BraidException e) {
            return false;
        }
    }

    Configuration configuration() {
        return configuration;
    }

    PluginChoice choice() {
        return choice;
    }

    InstalledPlugin plugin() {
        return plugin;
    }

    @Nullable
    DriverRecord driverFile() {
        return loaded.file();
    }

    Connections connections() {
        return connections;
    }

    Failures failures() {
        return failures;
    }

    Errands errands() {
        return errands;
    }

    @Override
    public void close() {
        loaded.close();
    }

    private boolean within(Duration limit, Callable<Boolean> question) {
        return errands.run(
                question, limit.toMillis(), failures::of, () -> new BraidException(ErrorCode.TIMED_OUT, "No answer"));
    }

    private boolean knock(Duration limit) {
        try (Connection connection = dial(url())) {
            // Some drivers connect only when they are used. Even a no is an answer, if it comes within the limit.
            connection.isValid((int) limit.toSeconds() + 2);
            return true;
        } catch (SQLException e) {
            return Failures.chain(e).stream()
                    .noneMatch(cause ->
                            cause instanceof SocketTimeoutException || cause instanceof NoRouteToHostException);
        }
    }

    private void refuseIfSet(String property) {
        boolean allowed =
                installation.settings().getAllowedDriverProperties().contains(property.toLowerCase(Locale.ROOT));
        if (!allowed && JdbcUrls.enables(url(), property)) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "The driver property " + property + " is refused, since it lets a server or a URL read local files "
                            + "or load classes. Take it out of jdbc_url, or list it in the engine's setting "
                            + "allow_unsafe_driver_properties");
        }
    }
}
