package dev.braid.function;

import dev.braid.spi.Invocation;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;

/** DuckDB's SQL for the casts that it does as {@link Casts} does. {@link LocalForm} adds the last CAST. */
final class LocalCasts {
    private static final String AS_IT_IS = "{0}";
    private static final String PLAIN_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]";

    private LocalCasts() {}

    static String cast(Invocation call) {
        DataType from = call.type(0);
        DataType to = call.type();
        if (to.holds(from)) {
            return AS_IT_IS;
        } else if (from.isText()) {
            return ofText(to);
        } else if (to.kind() == Kind.STRING) {
            return toText(from);
        } else if (from.isTemporal()) {
            return to.kind() == Kind.DATE ? AS_IT_IS : LocalForm.JAVA;
        } else if (to.kind() == Kind.BOOLEAN) {
            return "{0} <> 0";
        } else if (Numbers.isWhole(to) && !from.isFloating()) {
            return from.scale() > 0 ? "trunc({0})" : AS_IT_IS;
        } else if (to.isInteger()) {
            return "trunc(CAST({0} AS DOUBLE))";
        } else if (to.kind() == Kind.DOUBLE) {
            // DuckDB can round a 128-bit number twice.
            return from.isExactNumber() && !from.isInteger() && from.precision() > 15
                    ? "CASE WHEN abs(CAST({0} AS DOUBLE)) < 1e" + (15 - from.scale()) + " AND " + from.scale()
                            + " <= 22 THEN CAST({0} AS DOUBLE) ELSE CAST(CAST({0} AS VARCHAR) AS DOUBLE) END"
                    : AS_IT_IS;
        }
        return from.isExactNumber() && to.kind() == Kind.DECIMAL ? AS_IT_IS : LocalForm.JAVA;
    }

    static String tryCast(Invocation call) {
        return call.type(0).isText() ? ofText(call.type()) : LocalForm.JAVA;
    }

    /** DuckDB reads more forms than Braid, so it gets only the plainest. */
    private static String ofText(DataType to) {
        if (Casts.isBoundedText(to)) {
            return LocalForm.unless("length({0}) > " + to.precision(), AS_IT_IS);
        }
        String plain = switch (to.kind()) {
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT -> "-?[0-9]+";
            case DOUBLE -> "-?[0-9]{1,20}([.][0-9]{1,20})?";
            case DECIMAL -> "-?[0-9]+([.][0-9]{0," + to.scale() + "})?";
            case DATE -> PLAIN_DATE;
            case DATETIME -> PLAIN_DATE + "( ([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9])?";
            default -> null;
        };
        return plain == null
                ? LocalForm.JAVA
                : "coalesce(CASE WHEN regexp_full_match({0}, '" + plain
                        + "') THEN TRY_CAST({0} AS {type}) END, {java})";
    }

    private static String toText(DataType from) {
        return switch (from.kind()) {
            case FLOAT, DOUBLE, ARRAY -> LocalForm.JAVA;
            // DuckDB leaves out the zero before the point of such a type.
            case DECIMAL -> from.wholeDigits() == 0 ? LocalForm.JAVA : AS_IT_IS;
            case DATE -> DateFormats.inCommonYears("CAST({0} AS VARCHAR)");
            case DATETIME -> {
                int length = "0001-01-01 00:00:00".length() + (from.precision() == 0 ? 0 : from.precision() + 1);
                yield DateFormats.inCommonYears("left(strftime({0}, '%Y-%m-%d %H:%M:%S.%f'), " + length + ")");
            }
            default -> AS_IT_IS;
        };
    }
}
