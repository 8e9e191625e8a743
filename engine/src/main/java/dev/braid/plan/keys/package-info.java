/** Sends the join keys that one source gave to the others, while a query runs. Uses {@code optimize}. */
@NullMarked
package dev.braid.plan.keys;

import org.jspecify.annotations.NullMarked;
