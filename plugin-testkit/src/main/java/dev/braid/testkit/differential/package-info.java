/**
 * Shows that pushdown changes no answer, by running generated queries on awkward data in several ways. Start at {@link
 * DifferentialTester}.
 */
@NullMarked
package dev.braid.testkit.differential;

import org.jspecify.annotations.NullMarked;
