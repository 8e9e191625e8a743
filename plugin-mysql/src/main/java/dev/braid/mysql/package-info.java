/**
 * The plugin for MySQL and MariaDB. Its public classes serve the plugins of other databases that speak MySQL's
 * protocol. Only {@code ConnectorJ} links to a driver, and only where that driver is there.
 */
@NullMarked
package dev.braid.mysql;

import org.jspecify.annotations.NullMarked;
