/**
 * Braid's catalogs as Spark catalogs. Start at {@link dev.braid.spark.BraidCatalog}. The Spark driver plans with the
 * engine's renderer, and each executor reads and writes with the engine's runner. Uses neither Calcite nor DuckDB.
 */
@NullMarked
package dev.braid.spark;

import org.jspecify.annotations.NullMarked;
