/**
 * The words of Braid's SQL: tokens, with their places in the text. Uses only the SPI.
 */
@NullMarked
package dev.braid.sql;

import org.jspecify.annotations.NullMarked;
