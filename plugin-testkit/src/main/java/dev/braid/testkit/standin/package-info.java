/**
 * Tests for a plugin whose server cannot run without Docker or a licence. H2 stands in for the server, behind a driver
 * that reports the vendor's types and has an independent parser read every statement. That checks syntax and plumbing,
 * and says nothing of how the real server behaves. A module that uses it adds Druid to its tests.
 */
@NullMarked
package dev.braid.testkit.standin;

import org.jspecify.annotations.NullMarked;
