package dev.braid.spi;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;

/** A set of types, as a whitelist entry names it. */
public enum Family {
    ANY,
    BOOLEAN,
    /** TINYINT to BIGINT. */
    INTEGER,
    LARGEINT,
    DECIMAL,
    /** An integer, LARGEINT or DECIMAL. */
    EXACT_NUMBER,
    FLOAT,
    DOUBLE,
    /** CHAR, VARCHAR or STRING. */
    TEXT,
    DATE,
    DATETIME,
    /** DATE or DATETIME. */
    TEMPORAL,
    ARRAY;

    public boolean has(DataType type) {
        return switch (this) {
            case ANY -> true;
            case BOOLEAN -> type.kind() == Kind.BOOLEAN;
            case INTEGER -> type.isInteger();
            case LARGEINT -> type.kind() == Kind.LARGEINT;
            case DECIMAL -> type.kind() == Kind.DECIMAL;
            case EXACT_NUMBER -> type.isExactNumber();
            case FLOAT -> type.kind() == Kind.FLOAT;
            case DOUBLE -> type.kind() == Kind.DOUBLE;
            case TEXT -> type.isText();
            case DATE -> type.kind() == Kind.DATE;
            case DATETIME -> type.kind() == Kind.DATETIME;
            case TEMPORAL -> type.isTemporal();
            case ARRAY -> type.kind() == Kind.ARRAY;
        };
    }
}
