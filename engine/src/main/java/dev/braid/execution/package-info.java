/**
 * Runs plans: reads fragments, feeds DuckDB, writes, cancels and counts. Start at {@link dev.braid.execution.Runner}.
 * Uses {@code function} and all below it. Only the classes named {@code Duck*} touch DuckDB.
 *
 * <p>Two rules keep statements that share a pool from deadlocking. A reader that holds a connection never waits for
 * its consumer while someone waits for that pool: it spills. A writer takes its connection only after the readers that
 * feed it have theirs.
 */
@NullMarked
package dev.braid.execution;

import org.jspecify.annotations.NullMarked;
