package dev.braid.spi;

/**
 * How the source's own operators treat a bare column, measured against Braid's rules. The engine uses the native
 * operator where it can, since that finds the source's indexes, and adds a comparison by {@linkplain
 * Pushdown.Builder#compare exact keys} where the native one is not enough.
 */
public enum Comparison {
    /** Equality and order are Braid's. */
    EXACT,
    /** Equality is Braid's, and order is not: text in a deterministic linguistic collation. */
    EQUALITY_IS_EXACT,
    /** {@code =}, {@code <} and {@code >} find all the right rows, and maybe more: dates that may be zero. */
    SUPERSET,
    /** {@code =} finds all the right rows, and maybe more: text in a collation that ignores case or padding. */
    EQUALITY_IS_SUPERSET,
    /** Native operators are of no use, but expressions can work on the column's {@link TypeMapping#value()}. */
    BY_VALUE,
    /** The source cannot compute with the value that Braid reads, so the column is only ever selected. */
    NONE;

    /** Whether the native {@code =} loses no row. */
    public boolean findsEqualRows() {
        return this != BY_VALUE && this != NONE;
    }

    /** Whether the native {@code =}, {@code <>} and GROUP BY are Braid's. */
    public boolean hasExactEquality() {
        return this == EXACT || this == EQUALITY_IS_EXACT;
    }
}
