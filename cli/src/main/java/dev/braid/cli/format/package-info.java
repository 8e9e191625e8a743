/** Writes results as text, straight from their batches. Uses the Java API. */
@NullMarked
package dev.braid.cli.format;

import org.jspecify.annotations.NullMarked;
