/** A program that embeds Braid. Uses only the Java API. */
@NullMarked
package dev.braid.example;

import org.jspecify.annotations.NullMarked;
