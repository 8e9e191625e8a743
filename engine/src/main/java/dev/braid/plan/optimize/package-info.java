/**
 * Rewrites a typed tree so that as much of it as pays can run in the sources. Uses {@code function} and {@code remote}.
 */
@NullMarked
package dev.braid.plan.optimize;

import org.jspecify.annotations.NullMarked;
