package dev.braid.remote;

/**
 * What an {@link Expression.Operation} does. Compared operands are all exact numbers, all text, all DATETIME, or all of
 * one type.
 */
public enum Operator {
    /** Two or more BOOLEAN operands. */
    AND("AND"),
    /** Two or more BOOLEAN operands. */
    OR("OR"),
    NOT("NOT"),
    IS_NULL("IS NULL"),
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    /** Equal, or both NULL. */
    SAME("<=>"),
    /** A value, then the list. */
    IN("IN"),
    /** Pairs of condition and result, then the result for ELSE. */
    CASE("CASE"),
    COALESCE("COALESCE"),
    /** Keeps all the rows that its condition keeps, and maybe more: the part of it that is cheap for a source. */
    COVER("COVER");

    private final String sql;

    Operator(String sql) {
        this.sql = sql;
    }

    public String sql() {
        return sql;
    }

    /** Whether this is one of the six comparisons that give NULL for a NULL. */
    public boolean isComparison() {
        return this == EQUAL || this == NOT_EQUAL || isRange();
    }

    /** Whether this compares by order. */
    public boolean isRange() {
        return this == LESS || this == LESS_OR_EQUAL || this == GREATER || this == GREATER_OR_EQUAL;
    }

    /** The comparison that says the same with its operands swapped. */
    public Operator mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            default -> this;
        };
    }

    /** The opposite comparison. */
    public Operator negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
            case GREATER -> LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            default -> throw new IllegalStateException(this + " is not a comparison");
        };
    }
}
