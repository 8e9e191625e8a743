/** Line editing with JLine: history, completion and the prompt. Only an interactive shell loads it. */
@NullMarked
package dev.braid.cli.terminal;

import org.jspecify.annotations.NullMarked;
