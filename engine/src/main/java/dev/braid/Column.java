package dev.braid;

import dev.braid.spi.data.DataType;

/** A column of a {@link Result}. */
public record Column(String name, DataType type) {}
