package dev.braid.remote;

import org.jspecify.annotations.Nullable;

/** A dialect cannot say something exactly. The message is the reason that EXPLAIN shows. */
public final class NotPushable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public NotPushable(String reason) {
        super(reason, null, false, false);
    }

    static String unlessNull(@Nullable String sql, String reason) {
        if (sql == null) {
            throw new NotPushable(reason);
        }
        return sql;
    }
}
