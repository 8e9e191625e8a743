/** The plugin for Oracle Database. It uses JDBC alone, so that another driver can serve it too. */
@NullMarked
package dev.braid.oracle;

import org.jspecify.annotations.NullMarked;
