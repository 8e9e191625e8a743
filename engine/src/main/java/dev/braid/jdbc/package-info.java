/**
 * The JDBC driver for {@code jdbc:braid:<home>}, built on the Java API. The {@code Abstract} classes and {@code
 * ReadOnlyResultSet} hold only the methods that JDBC demands; the logic is in the others.
 */
@NullMarked
package dev.braid.jdbc;

import org.jspecify.annotations.NullMarked;
