package dev.braid.plan;

import dev.braid.execution.Fragment;
import dev.braid.execution.QueryPlan;
import dev.braid.remote.Relation.Scan;
import dev.braid.spi.ReadRequest;
import dev.braid.sql.Token;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that may run many times. If it looks rows up by integer keys, its plan is the same for any keys, and is kept
 * for as long as its table and the session's variables stay the same. Any thread may call it.
 */
public final class PreparedQuery {
    private final List<Token> tokens;
    private volatile @Nullable Lookup lookup;

    /**
     * A plan to reuse.
     *
     * @param order the index among the statement's parameters of each of the request's
     */
    private record Lookup(List<String> table, ZoneId zone, QueryPlan.Remote plan, List<Integer> order) {
        boolean serves(PlanContext context) {
            return context.pushdown()
                    && context.environment().zone().equals(zone)
                    && context.table(table) instanceof Scan scan
                    && scan.table().equals(plan.fragment().tables().get(0));
        }

        QueryPlan with(List<Long> keys) {
            Fragment planned = plan.fragment();
            ReadRequest old = planned.request();
            List<Long> parameters = new ArrayList<>(order.size());
            order.forEach(index -> parameters.add(keys.get(index)));
            ReadRequest request = new ReadRequest(old.sql(), parameters, old.columns(), true, false, null);
            return new QueryPlan.Remote(
                    plan.columns(),
                    new Fragment(0, planned.source(), planned.tables(), request, 1, planned.comparesValues(), null));
        }
    }

    public PreparedQuery(List<Token> tokens) {
        this.tokens = tokens;
    }

    public List<Token> tokens() {
        return tokens;
    }

    public QueryPlan plan(Planner planner, PlanContext context) {
        List<Long> keys = keys(context);
        Lookup known = lookup;
        if (known != null && keys.size() == known.order.size() && known.serves(context)) {
            return known.with(keys);
        }
        QueryPlan plan = planner.query(tokens, context).plan();
        if (!keys.isEmpty() && plan instanceof QueryPlan.Remote remote && onlyEquatesParameters()) {
            List<Integer> order = remote.fragment().request().parameters().stream()
                    .map(keys::indexOf)
                    .distinct()
                    .toList();
            if (order.size() == keys.size() && !order.contains(-1)) {
                lookup = new Lookup(tableName(), context.environment().zone(), remote, order);
            }
        }
        return plan;
    }

    /** The parameters, if all are integers; else none. */
    private static List<Long> keys(PlanContext context) {
        List<Long> keys = new ArrayList<>(context.parameters().size());
        for (Object parameter : context.parameters()) {
            if (!(parameter instanceof Long || parameter instanceof Integer)) {
                return List.of();
            }
            keys.add(((Number) parameter).longValue());
        }
        return keys;
    }

    // With no call, operator or other constant, nothing but a bound key can depend on a parameter or on the moment.
    private boolean onlyEquatesParameters() {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean plain = switch (token.type()) {
                case WORD ->
                    !token.is("DIV") && !token.is("MOD") && !token.is("OR") && !token.is("TRUE") && !token.is("FALSE");
                case QUOTED_NAME -> true;
                case MARK -> token.is(",") || token.is(".") || token.is("*") || token.is("=");
                case PARAMETER ->
                    tokens.get(i - 1).is("=")
                            && (i + 1 == tokens.size() || tokens.get(i + 1).is("AND"));
                default -> false;
            };
            if (!plain) {
                return false;
            }
        }
        return true;
    }

    private List<String> tableName() {
        int at = 0;
        while (!tokens.get(at).is("FROM") || tokens.get(at - 1).is(".")) {
            at++;
        }
        List<String> parts = new ArrayList<>();
        do {
            parts.add(tokens.get(at + 1).text());
            at += 2;
        } while (tokens.get(at).is("."));
        return parts;
    }
}
