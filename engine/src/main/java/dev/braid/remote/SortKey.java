package dev.braid.remote;

import java.util.List;
import java.util.function.UnaryOperator;

/** An item of ORDER BY. */
public record SortKey(Expression value, boolean descending, boolean nullsFirst) {
    /** The same order, by changed values. */
    public static List<SortKey> map(List<SortKey> keys, UnaryOperator<Expression> change) {
        return keys.stream()
                .map(key -> new SortKey(change.apply(key.value), key.descending, key.nullsFirst))
                .toList();
    }
}
