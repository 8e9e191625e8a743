package dev.braid.spi;

import java.io.Serializable;

/**
 * A part of a table that one connection reads. The splits of a table cover each row once.
 *
 * @param condition SQL that picks the part's rows, with unqualified column names
 * @param snapshot whatever the plugin needs so that another connection sees the same rows
 */
public record Split(String condition, String snapshot) implements Serializable {}
