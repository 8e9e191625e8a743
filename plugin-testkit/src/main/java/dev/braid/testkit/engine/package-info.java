/** An engine on a temporary home, and assertions about its answers. Start at {@link TestEngine}. */
@NullMarked
package dev.braid.testkit.engine;

import org.jspecify.annotations.NullMarked;
