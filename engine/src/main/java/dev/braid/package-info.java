/**
 * The Java API. Start at {@link dev.braid.Braid}. Types, batches and errors are in {@link dev.braid.spi.data}.
 */
@NullMarked
package dev.braid;

import org.jspecify.annotations.NullMarked;
