/** The {@code braid} command: its options, scripts and subcommands. Uses the Java API. */
@NullMarked
package dev.braid.cli;

import org.jspecify.annotations.NullMarked;
