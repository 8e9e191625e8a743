package dev.braid.postgresql;

import dev.braid.spi.data.DataType;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types whose binary form this plugin knows, by their names on the server. */
enum Wire {
    BOOL,
    INT2,
    INT4,
    INT8,
    NUMERIC,
    FLOAT4,
    FLOAT8,
    DATE,
    TIMESTAMP,
    TIMESTAMPTZ,
    BYTEA,
    BPCHAR,
    TEXT;

    /** The days from 1970 to 2000, where the server's dates start. */
    static final int EPOCH_DAYS = 10_957;
    /** A numeric is a list of digits in this base. */
    static final int NUMERIC_BASE = 10_000;

    static final short NUMERIC_NEGATIVE = 0x4000;

    static @Nullable Wire named(String typeName) {
        return typeName.equals("varchar")
                ? TEXT
                : Arrays.stream(values())
                        .filter(wire -> wire.sql().equals(typeName))
                        .findAny()
                        .orElse(null);
    }

    /** The type in which a value that the server computes is sent. */
    static Wire holding(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOL;
            case TINYINT, SMALLINT -> INT2;
            case INT -> INT4;
            case BIGINT -> INT8;
            case LARGEINT, DECIMAL -> NUMERIC;
            case FLOAT -> FLOAT4;
            case DOUBLE -> FLOAT8;
            case DATE -> DATE;
            case DATETIME -> TIMESTAMP;
            case ARRAY -> holding(type.elementType());
            default -> TEXT;
        };
    }

    String sql() {
        return name().toLowerCase(Locale.ROOT);
    }
}
