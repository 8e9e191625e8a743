/** The plugin for PostgreSQL. It uses the SPI and PostgreSQL's own driver, from 42.5.1 on. */
@NullMarked
package dev.braid.postgresql;

import org.jspecify.annotations.NullMarked;
