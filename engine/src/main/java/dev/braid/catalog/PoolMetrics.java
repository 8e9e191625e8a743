package dev.braid.catalog;

/**
 * A catalog's connections at one moment.
 *
 * @param waiting the threads that wait for one
 */
public record PoolMetrics(int active, int idle, int waiting, int maxSize) {}
