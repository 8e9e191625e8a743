package dev.braid.remote;

import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One SELECT under construction. The renderer adds each step to it for as long as SQL's order of clauses allows. */
final class Select {
    final List<String> where = new ArrayList<>();
    final List<String> groupBy = new ArrayList<>();
    final List<String> having = new ArrayList<>();
    final List<String> orderBy = new ArrayList<>();
    /** The columns that hold an aggregate. Without keys, one of them must stay, or the SELECT would stop grouping. */
    final Set<Symbol> aggregates = new HashSet<>();

    String from;
    Map<Symbol, Term> columns = new LinkedHashMap<>();
    boolean joined;
    boolean grouped;
    /** Whether some column is a window, which a later WHERE or GROUP BY cannot use. */
    boolean windowed;

    long offset;
    long limit = -1;

    Select(String from) {
        this.from = from;
    }

    boolean isCut() {
        return offset > 0 || limit >= 0;
    }

    /** Whether it still has one row for each row of its FROM and WHERE. */
    boolean isPlain() {
        return !grouped && !windowed && !isCut();
    }

    boolean computes() {
        return columns.values().stream().anyMatch(term -> term.shape() != Term.Shape.NAME);
    }

    /** The statement, with the given select list. */
    String sql(List<String> items, boolean keepOrder, Syntax syntax) {
        StringBuilder sql = new StringBuilder("SELECT ");
        sql.append(items.isEmpty() ? "1 AS c0" : String.join(", ", items))
                .append(" FROM ")
                .append(from);
        clause(sql, " WHERE ", " AND ", where);
        clause(sql, " GROUP BY ", ", ", groupBy);
        clause(sql, " HAVING ", " AND ", having);
        if (keepOrder || isCut()) {
            clause(sql, " ORDER BY ", ", ", orderBy);
        }
        if (!isCut()) {
            return sql.toString();
        }
        return NotPushable.unlessNull(
                syntax.limit(sql.toString(), !orderBy.isEmpty(), offset, limit), "the source has no such LIMIT");
    }

    private static void clause(StringBuilder sql, String keyword, String separator, List<String> parts) {
        if (!parts.isEmpty()) {
            sql.append(keyword).append(String.join(separator, parts));
        }
    }
}
