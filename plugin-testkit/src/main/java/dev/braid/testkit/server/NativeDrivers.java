package dev.braid.testkit.server;

import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;

/**
 * The drivers for a test's own connections: those on its class path, then those that the build fetched for the test
 * servers. So a test can use a server without having its driver where the engine could see it.
 */
final class NativeDrivers {
    private static final List<Driver> DRIVERS = load();

    private NativeDrivers() {}

    static Connection connect(String url, String user, String password) throws SQLException {
        Properties login = new Properties();
        if (!user.isEmpty()) {
            login.setProperty("user", user);
        }
        if (!password.isEmpty()) {
            login.setProperty("password", password);
        }
        for (Driver driver : DRIVERS) {
            if (driver.acceptsURL(url)) {
                return driver.connect(url, login);
            }
        }
        throw new IllegalStateException("No driver takes " + url + ". Add one to the test's dependencies.");
    }

    private static List<Driver> load() {
        File fetched = new File(System.getProperty("braid.test.checkout", "."), "plugin-testkit/target/jdbc_drivers");
        URL[] jars = Arrays.stream(Objects.requireNonNullElse(fetched.listFiles(), new File[0]))
                .map(NativeDrivers::url)
                .toArray(URL[]::new);
        return ServiceLoader.load(Driver.class, new URLClassLoader(jars, NativeDrivers.class.getClassLoader())).stream()
                // The engine's own driver would load its native library in tests that check that it is not loaded.
                .filter(driver -> !driver.type().getName().startsWith("org.duckdb."))
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    private static URL url(File jar) {
        try {
            return jar.toURI().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
