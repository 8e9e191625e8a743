/**
 * The plugin contract. Start at {@link dev.braid.spi.Plugin}; every part of a {@link dev.braid.spi.Dialect} has a
 * standard JDBC default. Uses only the JDK.
 */
@NullMarked
package dev.braid.spi;

import org.jspecify.annotations.NullMarked;
