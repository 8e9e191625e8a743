/**
 * The types and the meaning of every operator, cast and function, and DuckDB as the dialect that computes them all.
 * Each function is defined once, in the table of its {@link dev.braid.function.Section}. Uses {@code remote}; only
 * {@link dev.braid.function.LocalDialect#install} loads DuckDB.
 */
@NullMarked
package dev.braid.function;

import org.jspecify.annotations.NullMarked;
