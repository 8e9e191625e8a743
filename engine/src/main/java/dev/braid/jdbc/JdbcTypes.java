package dev.braid.jdbc;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Timestamp;
import java.sql.Types;

/** Braid's types as JDBC describes them. */
final class JdbcTypes {
    private JdbcTypes() {}

    static int code(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BOOLEAN;
            case TINYINT -> Types.TINYINT;
            case SMALLINT -> Types.SMALLINT;
            case INT -> Types.INTEGER;
            case BIGINT -> Types.BIGINT;
            case LARGEINT, DECIMAL -> Types.DECIMAL;
            case FLOAT -> Types.REAL;
            case DOUBLE -> Types.DOUBLE;
            case DATE -> Types.DATE;
            case DATETIME -> Types.TIMESTAMP;
            case CHAR -> Types.CHAR;
            case VARCHAR, STRING, HLL, BITMAP -> Types.VARCHAR;
            case ARRAY -> Types.ARRAY;
            case UNSUPPORTED -> Types.OTHER;
            case NULL -> Types.NULL;
        };
    }

    static String name(DataType type) {
        return type.kind() == Kind.ARRAY ? type.toString() : type.kind().name();
    }

    /** The class of what {@code getObject} gives. */
    static Class<?> javaClass(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.class;
            case TINYINT, SMALLINT, INT -> Integer.class;
            case BIGINT -> Long.class;
            case LARGEINT, DECIMAL -> BigDecimal.class;
            case FLOAT -> Float.class;
            case DOUBLE -> Double.class;
            case DATE -> Date.class;
            case DATETIME -> Timestamp.class;
            case CHAR, VARCHAR, STRING, HLL, BITMAP -> String.class;
            case ARRAY -> Array.class;
            case UNSUPPORTED, NULL -> Object.class;
        };
    }

    /** The digits of a number, or the characters of anything else. */
    static int size(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case FLOAT -> 9;
            case DOUBLE -> 17;
            case DATE -> "2024-01-31".length();
            case DATETIME -> "2024-01-31 23:59:59".length() + (type.precision() > 0 ? 1 + type.precision() : 0);
            case STRING, HLL, BITMAP, ARRAY -> Integer.MAX_VALUE;
            default -> type.precision();
        };
    }

    static int scale(DataType type) {
        return type.kind() == Kind.DATETIME ? type.precision() : type.scale();
    }

    static int displaySize(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "false".length();
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT -> size(type) + "-".length();
            case DECIMAL -> size(type) + "-0.".length();
            case FLOAT, DOUBLE -> size(type) + "-.e+308".length();
            default -> size(type);
        };
    }
}
