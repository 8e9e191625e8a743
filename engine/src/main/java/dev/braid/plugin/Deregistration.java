package dev.braid.plugin;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;

/** Runs as a copy inside an {@link IsolatedLoader}, since {@link DriverManager} shows a caller only its own drivers. */
public final class Deregistration {
    private Deregistration() {}

    public static void run() throws SQLException {
        // To see whether another loader's driver is visible, DriverManager initialises our class of that name, which
        // then registers too. So the first listing only stirs those up.
        DriverManager.getDrivers();
        for (Driver driver : Collections.list(DriverManager.getDrivers())) {
            if (driver.getClass().getClassLoader() == Deregistration.class.getClassLoader()) {
                DriverManager.deregisterDriver(driver);
            }
        }
    }
}
