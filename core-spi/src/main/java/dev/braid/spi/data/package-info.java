/** Braid's types, the column batches that carry their values, and errors. Uses only the JDK. */
@NullMarked
package dev.braid.spi.data;

import org.jspecify.annotations.NullMarked;
