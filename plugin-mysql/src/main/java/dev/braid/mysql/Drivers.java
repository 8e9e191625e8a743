package dev.braid.mysql;

import java.sql.Connection;

/** Tells drivers apart without linking to any of them. */
final class Drivers {
    private Drivers() {}

    /** Whether this is a connection of Connector/J 8 or later to one host, so that {@link ConnectorJ} can be used. */
    static boolean isModernConnectorJ(Connection connection) {
        return connection.getClass().getName().equals("com.mysql.cj.jdbc.ConnectionImpl");
    }
}
