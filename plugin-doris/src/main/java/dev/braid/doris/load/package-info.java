/**
 * Stream Load. A {@code LoadSink} encodes rows into bodies, a {@code Delivery} decides when they become visible, and a
 * {@code LoadClient} sends each body exactly once. Start at {@link dev.braid.doris.load.StreamLoads}.
 */
@NullMarked
package dev.braid.doris.load;

import org.jspecify.annotations.NullMarked;
