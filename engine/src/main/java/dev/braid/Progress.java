package dev.braid;

/** The rows that a statement has so far read from its sources, and written to its target. */
public record Progress(long rowsRead, long rowsWritten) {}
