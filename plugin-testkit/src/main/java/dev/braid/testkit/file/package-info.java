/** Files that a test makes and removes. */
@NullMarked
package dev.braid.testkit.file;

import org.jspecify.annotations.NullMarked;
