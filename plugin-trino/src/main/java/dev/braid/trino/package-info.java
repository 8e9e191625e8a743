/** The plugin for Trino and Presto. It uses the SPI, and either one's driver through JDBC. */
@NullMarked
package dev.braid.trino;

import org.jspecify.annotations.NullMarked;
