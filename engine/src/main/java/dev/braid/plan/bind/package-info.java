/**
 * Turns a query's tokens into the typed tree. Calcite parses it, resolves its names and builds its algebra. It sees no
 * type and no constant, so none of its own rules for them can reach an answer, and one run of it serves every query of
 * the same shape. The only package that uses Calcite.
 */
@NullMarked
package dev.braid.plan.bind;

import org.jspecify.annotations.NullMarked;
