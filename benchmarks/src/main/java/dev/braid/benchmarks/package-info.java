/** Runs Braid beside its peers on the same data, checks that they agree, and prints times and ratios. */
@NullMarked
package dev.braid.benchmarks;

import org.jspecify.annotations.NullMarked;
