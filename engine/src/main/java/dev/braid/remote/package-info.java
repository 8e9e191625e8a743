/**
 * The typed query tree, and the one renderer that writes it as SQL for a source or for DuckDB. Uses {@code catalog},
 * and neither Calcite nor DuckDB.
 */
@NullMarked
package dev.braid.remote;

import org.jspecify.annotations.NullMarked;
