/**
 * Turns a query into fragments for its sources and a local rest. Uses {@code execution} and all below it.
 */
@NullMarked
package dev.braid.plan;

import org.jspecify.annotations.NullMarked;
