package dev.braid.function;

import dev.braid.remote.Expression;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;

/** What a function takes in one position, and how an argument becomes that. */
enum Parameter {
    /** Any value, as it is. */
    ANY("any"),
    /** Any value, cast to the common type of the call's other T and ARRAY_OF_T arguments. */
    T("T"),
    ARRAY_OF_T("ARRAY<T>"),
    ARRAY("array"),
    /** A BOOLEAN, as WHERE makes one. */
    CONDITION("condition"),
    /** Text, or the text of any single value. */
    TEXT("text"),
    /** A position or a count: TINYINT to BIGINT, or anything that casts to BIGINT. */
    INTEGER("integer"),
    /** TINYINT to LARGEINT. Fractions and text are left for another form of the function. */
    WHOLE("whole"),
    /** A whole number or a DECIMAL. */
    EXACT("exact"),
    /** Any number, or text, as a DOUBLE. */
    REAL("number"),
    /** A DATE or a DATETIME, or text that spells one. */
    TEMPORAL("date"),
    /** Text, as it is. A DATE or a DATETIME is left for another form of the function. */
    TIME("time"),
    /** The id of the session's time zone, which the engine adds as the last argument. */
    ZONE("zone");

    private final String label;

    Parameter(String label) {
        this.label = label;
    }

    boolean accepts(DataType type) {
        boolean flag = type.kind() == Kind.BOOLEAN;
        return type.kind() == Kind.NULL
                || switch (this) {
                    case ANY, T -> true;
                    case ARRAY, ARRAY_OF_T -> type.kind() == Kind.ARRAY;
                    case TEXT, ZONE -> type.kind() != Kind.ARRAY;
                    case WHOLE -> flag || Numbers.isWhole(type);
                    case EXACT -> flag || type.isExactNumber();
                    case CONDITION, INTEGER, REAL -> flag || type.isNumber() || type.isText();
                    case TIME -> type.isText();
                    case TEMPORAL -> type.isTemporal() || type.isText();
                };
    }

    /**
     * An accepted argument, in the type that the function works on.
     *
     * @param common the type that T stands for in this call
     */
    Expression coerce(Expression argument, DataType common) {
        DataType type = argument.type();
        return switch (this) {
            case ANY, ZONE -> argument;
            case T -> Coercions.cast(argument, common);
            case ARRAY_OF_T -> Coercions.cast(argument, DataType.array(common));
            case ARRAY -> type.kind() == Kind.ARRAY ? argument : Coercions.cast(argument, DataType.array(type));
            case CONDITION -> Coercions.condition(argument);
            case TEXT, TIME -> type.isText() ? argument : Coercions.cast(argument, DataType.STRING);
            case INTEGER -> type.isInteger() ? argument : Coercions.cast(argument, DataType.BIGINT);
            case WHOLE, EXACT -> type.isExactNumber() ? argument : Coercions.cast(argument, DataType.TINYINT);
            case REAL -> Coercions.cast(argument, DataType.DOUBLE);
            case TEMPORAL -> Coercions.temporal(argument);
        };
    }

    /** What an argument in this position says about T. */
    DataType typeOfT(DataType argument) {
        if (this == ARRAY_OF_T && argument.kind() == Kind.ARRAY) {
            return argument.elementType();
        }
        return this == T ? argument : DataType.NULL;
    }

    @Override
    public String toString() {
        return label;
    }
}
