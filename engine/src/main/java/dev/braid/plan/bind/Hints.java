package dev.braid.plan.bind;

import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.List;

/** Takes out of a query the words that only steer Doris's or MySQL's plan, and so cannot change an answer. */
final class Hints {
    private Hints() {}

    static Tokens dropped(Tokens query) {
        List<Token> kept = new ArrayList<>(query.size());
        int at = 0;
        while (at < query.size()) {
            int end = end(query, at);
            Token token = query.get(at);
            if (end == at) {
                boolean join = token.is("STRAIGHT_JOIN") && !query.is(at - 1, ".");
                kept.add(join ? new Token(Token.Type.WORD, "JOIN", token.source(), token.start(), token.end()) : token);
            }
            at = Math.max(end, at + 1);
        }
        return new Tokens(kept);
    }

    /** The index after the hint that starts at an index, or that same index if none does. */
    private static int end(Tokens query, int at) {
        if (query.isAny(at, "SQL_NO_CACHE", "STRAIGHT_JOIN") && query.isAny(at - 1, "SELECT", "DISTINCT")) {
            return at + 1;
        } else if (query.is(at, "[") && query.is(at - 1, "JOIN") && query.isAny(at + 1, "SHUFFLE", "BROADCAST")) {
            return query.next(at);
        } else if (query.isAny(at, "USE", "FORCE", "IGNORE")
                && query.isAny(at + 1, "INDEX", "KEY")
                && query.is(at + 2, "(")) {
            return query.next(at + 2);
        }
        return at;
    }
}
