/** The plugin for Microsoft SQL Server. */
@NullMarked
package dev.braid.sqlserver;

import org.jspecify.annotations.NullMarked;
