/** The plugin for SQLite. Uses the SPI and the driver {@code org.xerial:sqlite-jdbc}. */
@NullMarked
package dev.braid.sqlite;

import org.jspecify.annotations.NullMarked;
