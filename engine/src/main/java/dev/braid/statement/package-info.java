/**
 * Reads a statement's head, and runs it: one small class for each. Names are resolved and privileges checked here.
 * Uses {@code plan}, {@code access} and all below them.
 */
@NullMarked
package dev.braid.statement;

import org.jspecify.annotations.NullMarked;
