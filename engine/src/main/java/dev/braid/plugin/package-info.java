/**
 * Finds plugins and driver files, and loads them in isolated class loaders. Uses only the JDK, the SPI and {@code sql},
 * so that it also runs where the rest of the engine does not.
 */
@NullMarked
package dev.braid.plugin;

import org.jspecify.annotations.NullMarked;
