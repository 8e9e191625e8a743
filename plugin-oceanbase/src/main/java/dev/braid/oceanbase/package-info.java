/** The plugin for OceanBase, built from those for MySQL and Oracle. */
@NullMarked
package dev.braid.oceanbase;

import org.jspecify.annotations.NullMarked;
