/** The tests that every plugin inherits, by topic. Extend {@link PluginConformance}. */
@NullMarked
package dev.braid.testkit.conformance;

import org.jspecify.annotations.NullMarked;
