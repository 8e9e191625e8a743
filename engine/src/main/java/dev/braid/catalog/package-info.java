/**
 * The engine's settings and its catalogs: their properties, storage, secrets, pools, names and cached metadata. Start at
 * {@link dev.braid.catalog.Catalogs}. Uses {@code plugin} and {@code sql}, and neither Calcite nor DuckDB.
 */
@NullMarked
package dev.braid.catalog;

import org.jspecify.annotations.NullMarked;
