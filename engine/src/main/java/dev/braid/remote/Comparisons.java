package dev.braid.remote;

import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.Comparison;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes comparisons that are exact and still find the source's indexes. Where the source's own operator keeps too many
 * rows, it is written beside a comparison of exact keys.
 */
final class Comparisons {
    /** What is asked of a condition. */
    enum Use {
        /** TRUE, FALSE and NULL must all be right. */
        VALUE,
        /** It must keep the right rows, so FALSE may stand for NULL. */
        FILTER,
        /** It must keep at least the right rows. */
        COVER
    }

    private final Target target;
    private final Terms terms;

    Comparisons(Target target, Terms terms) {
        this.target = target;
        this.terms = terms;
    }

    String withConstant(Operator operator, Term left, Literal constant, Use use) {
        requireCommonType(left, constant.type());
        Term right = terms.literal(constant);
        Object value = constant.value();
        Comparison natively = value == null ? Comparison.BY_VALUE : natively(left, List.of(value));
        return combine(
                operator,
                natively,
                use,
                () -> infix(left.sql(), operator, right.sql()),
                () -> byKeys(operator, left, right));
    }

    String between(Operator operator, Term left, Term right, Use use) {
        requireCommonType(left, right.type());
        String sql = combine(
                operator,
                natively(left, right),
                use,
                () -> infix(left.sql(), operator, right.sql()),
                () -> byKeys(operator, left, right));
        boolean joins =
                operator == Operator.EQUAL && use == Use.FILTER && left.type().isExactNumber();
        return joins
                ? target.syntax()
                        .joinEquality(sql, terms.value(left), terms.value(right), List.of(left.type(), right.type()))
                : sql;
    }

    /** A test for one of some constants of one type, none of them NULL. */
    String in(Term left, DataType type, List<Object> values, Use use) {
        requireCommonType(left, type);
        if (values.size() > target.syntax().maxKeys() && !target.local()) {
            throw new NotPushable(
                    "the source takes lists of at most " + target.syntax().maxKeys() + " values");
        }
        return combine(Operator.EQUAL, natively(left, values), use, () -> list(left.sql(), type, values), () -> {
            if (terms.keys(type).equality().equals("{0}")) {
                return list(terms.equalityKey(left), type, values);
            }
            return in(
                    left,
                    values.stream()
                            .map(value -> terms.literal(new Literal(value, type)))
                            .toList());
        });
    }

    String in(Term left, List<Term> items) {
        requireCommonType(left, items.stream().map(Term::type).toArray(DataType[]::new));
        List<String> keys = new ArrayList<>(items.size());
        items.forEach(item -> keys.add(terms.equalityKey(item)));
        return target.syntax().in(terms.equalityKey(left), keys);
    }

    private void requireCommonType(Term left, DataType... others) {
        int whole = left.type().wholeDigits();
        int scale = left.type().scale();
        for (DataType other : others) {
            whole = Math.max(whole, other.wholeDigits());
            scale = Math.max(scale, other.scale());
        }
        if (left.type().isExactNumber() && whole + scale > target.syntax().maxComparedDigits()) {
            throw new NotPushable("the source has no type that holds both sides of the comparison");
        }
    }

    private static String combine(
            Operator operator, Comparison natively, Use use, Supplier<String> own, Supplier<String> exact) {
        if (natively == Comparison.EXACT || (natively == Comparison.EQUALITY_IS_EXACT && !operator.isRange())) {
            return own.get();
        }
        boolean covers = operator == Operator.EQUAL
                ? natively.findsEqualRows()
                : operator.isRange() && natively == Comparison.SUPERSET;
        if (!covers || use == Use.VALUE) {
            return exact.get();
        }
        return use == Use.COVER ? own.get() : own.get() + " AND " + exact.get();
    }

    private Comparison natively(Term term, List<Object> constants) {
        TableColumn column = term.column();
        boolean accepted = column != null && constants.stream().allMatch(column.mapping()::comparesNatively);
        return column != null && accepted ? target.comparison(column) : Comparison.BY_VALUE;
    }

    private Comparison natively(Term leftTerm, Term rightTerm) {
        TableColumn left = leftTerm.column();
        TableColumn right = rightTerm.column();
        if (left == null || right == null || target.comparison(left) != target.comparison(right)) {
            return Comparison.BY_VALUE;
        }
        Comparison both = target.comparison(left);
        boolean alike = left.type().isText()
                ? sameCollation(left.source().collation(), right.source().collation())
                        && left.mapping().value().equals(right.mapping().value())
                        && (left.mapping().value().equals("{0}") || sameType(left, right))
                : Objects.equals(left.source().collation(), right.source().collation())
                        && ((both == Comparison.EXACT && left.type().isExactNumber()) || sameType(left, right));
        return alike ? both : Comparison.BY_VALUE;
    }

    private static boolean sameCollation(@Nullable String left, @Nullable String right) {
        return left != null && Objects.equals(left, right);
    }

    private static boolean sameType(TableColumn left, TableColumn right) {
        return left.source().typeName().equals(right.source().typeName());
    }

    private String byKeys(Operator operator, Term left, Term right) {
        return operator.isRange()
                ? infix(terms.orderKey(left), operator, terms.orderKey(right))
                : infix(terms.equalityKey(left), operator, terms.equalityKey(right));
    }

    private String list(String operand, DataType type, List<Object> values) {
        return NotPushable.unlessNull(
                target.syntax().in(operand, type, values),
                "the source cannot spell every " + type + " of the list exactly");
    }

    private static String infix(String left, Operator operator, String right) {
        return left + " " + operator.sql() + " " + right;
    }
}
