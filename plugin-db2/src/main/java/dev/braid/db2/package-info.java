/** The plugin for IBM Db2 for Linux, UNIX and Windows. */
@NullMarked
package dev.braid.db2;

import org.jspecify.annotations.NullMarked;
