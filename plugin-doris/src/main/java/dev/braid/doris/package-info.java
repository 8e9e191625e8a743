/** The plugin for Apache Doris. It reads through the MySQL plugin's classes, and writes through {@code load}. */
@NullMarked
package dev.braid.doris;

import org.jspecify.annotations.NullMarked;
