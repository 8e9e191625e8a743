/** Real database servers for tests and benchmarks, bound to the loopback address. Start at {@link ServerKind}. */
@NullMarked
package dev.braid.testkit.server;

import org.jspecify.annotations.NullMarked;
