/** The source that the conformance kit and the differential tester work on: its tables, and the values that it takes. */
@NullMarked
package dev.braid.testkit.source;

import org.jspecify.annotations.NullMarked;
