package dev.braid.remote;

import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Term.Shape;
import dev.braid.spi.Comparison;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.DataType;

/** Fits a term to the place where it is used: as a value, a condition, or a key to compare by. */
final class Terms {
    private final Target target;

    Terms(Target target) {
        this.target = target;
    }

    static String fill(String pattern, String operand) {
        return pattern.equals("{0}") ? operand : Term.enclosed(pattern.replace("{0}", operand));
    }

    Term literal(Literal literal) {
        String sql = NotPushable.unlessNull(
                target.syntax().literal(literal.type(), literal.value()),
                "the source cannot spell this " + literal.type() + " constant exactly");
        boolean quoted = literal.type().isText() && sql.startsWith("'") && sql.indexOf('\'', 1) == sql.length() - 1;
        return new Term(
                quoted ? sql : Term.enclosed(sql), literal.type(), Shape.CONSTANT, literal.value() == null, true, null);
    }

    /** Braid's value, safe beside any operator. */
    String value(Term term) {
        TableColumn column = term.column();
        if (column != null) {
            if (target.comparison(column) == Comparison.NONE
                    || !column.mapping().isComputable()) {
                throw new NotPushable(
                        column.mapping().isInstant() && !target.utc()
                                ? column.name() + " is an instant, and the session's time zone is not UTC"
                                : "the source cannot compute with " + column.name() + " ("
                                        + column.source().declaredType() + ") as Braid does");
            }
            return fill(column.mapping().value(), term.sql());
        }
        if (term.shape() != Shape.CONDITION) {
            return term.sql();
        }
        if (target.syntax().booleansAreValues()) {
            return "(" + term.sql() + ")";
        }
        target.require(Feature.CONDITIONALS);
        return "(CASE WHEN " + term.sql() + " THEN " + bool(true) + " WHEN NOT (" + term.sql() + ") THEN " + bool(false)
                + " END)";
    }

    /** What a derived table passes on: a column stays in the source's own type. */
    String passed(Term term) {
        return term.column() != null ? term.sql() : value(term);
    }

    /** A condition, safe beside AND. */
    String condition(Term term) {
        if (term.shape() == Shape.CONDITION) {
            return term.sql();
        }
        return target.syntax().booleansAreValues() ? value(term) : value(term) + " = " + bool(true);
    }

    boolean hasExactEquality(Term term) {
        return term.column() != null && target.comparison(term.column()).hasExactEquality();
    }

    /** A term that is equal to another, and that the source's grouping never splits. */
    Term groupKey(Term term) {
        String stored = term.asKey().sql();
        String value = hasExactEquality(term) ? stored : value(term);
        String key = target.syntax().groupKey(value, term.type());
        return key.equals(stored) ? term : Term.value(key.equals(value) ? value : Term.enclosed(key), term.type());
    }

    /** SQL whose results are equal just when Braid's values are. */
    String equalityKey(Term term) {
        return fill(keys(term.type()).equality(), value(term));
    }

    /** SQL whose results sort as Braid's values do. */
    String orderKey(Term term) {
        String pattern = NotPushable.unlessNull(
                keys(term.type()).order(), "the source cannot order " + term.type() + " as Braid does");
        return fill(pattern, value(term));
    }

    String sortKey(Term term, SortKey key) {
        boolean exact = term.column() != null && target.comparison(term.column()) == Comparison.EXACT;
        String sql = exact ? term.sql() : orderKey(term);
        return term.nullable()
                ? target.syntax().sortKey(sql, key.descending(), key.nullsFirst())
                : sql + (key.descending() ? " DESC" : "");
    }

    Pushdown.Keys keys(DataType type) {
        Pushdown.Keys keys = target.pushdown().keys(type);
        if (keys == null) {
            throw new NotPushable("the source cannot compare " + type + " as Braid does");
        }
        return keys;
    }

    private String bool(boolean value) {
        return literal(value ? Literal.TRUE : Literal.FALSE).sql();
    }
}
