/** TPC-H's data and queries, from Trino's port of the generator, and an oracle for their answers. */
@NullMarked
package dev.braid.benchmarks.tpch;

import org.jspecify.annotations.NullMarked;
