/** Who may do what. It is part of the Java API, and uses only {@code sql} and the SPI. */
@NullMarked
package dev.braid.access;

import org.jspecify.annotations.NullMarked;
