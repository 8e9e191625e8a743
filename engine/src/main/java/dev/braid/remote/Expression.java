package dev.braid.remote;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A typed value in a query. Every conversion is explicit, as a call of {@code cast}. */
public sealed interface Expression {
    DataType type();

    /** The expressions directly inside this one. */
    default List<Expression> children() {
        return List.of();
    }

    /** This expression with each of its {@link #children()} changed. */
    default Expression map(UnaryOperator<Expression> change) {
        return this;
    }

    /** A column. It equals only itself, so that it means the same wherever an expression is moved to. */
    final class Symbol implements Expression {
        private final String name;
        private final DataType type;

        public Symbol(String name, DataType type) {
            this.name = name;
            this.type = type;
        }

        public String name() {
            return name;
        }

        @Override
        public DataType type() {
            return type;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A constant, of the Java class that its type's kind names. */
    record Literal(@Nullable Object value, DataType type) implements Expression {
        public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);
        public static final Literal FALSE = new Literal(false, DataType.BOOLEAN);

        /** A Java value, in the type that {@link Values#typeOf} gives it. */
        public static Literal of(@Nullable Object value) {
            return of(value, Values.typeOf(value));
        }

        /** A Java value, converted without loss. */
        public static Literal of(@Nullable Object value, DataType type) {
            return new Literal(value == null ? null : Values.convert(value, type), type);
        }
    }

    /** One of the operators that the renderer writes itself, for every dialect. */
    record Operation(Operator operator, List<Expression> children, DataType type) implements Expression {
        /** An operation that gives a BOOLEAN. */
        public static Operation test(Operator operator, Expression... operands) {
            return new Operation(operator, List.of(operands), DataType.BOOLEAN);
        }

        @Override
        public Operation map(UnaryOperator<Expression> change) {
            return new Operation(operator, children.stream().map(change).toList(), type);
        }
    }

    /** A scalar function, which a dialect's whitelist writes. */
    record Call(String name, List<Expression> children, DataType type) implements Expression {
        @Override
        public Call map(UnaryOperator<Expression> change) {
            return new Call(name, children.stream().map(change).toList(), type);
        }
    }

    /** An aggregate, or the function of a {@link Window}. */
    record Aggregation(String name, List<Expression> arguments, boolean distinct, List<SortKey> order, DataType type)
            implements Expression {
        @Override
        public List<Expression> children() {
            List<Expression> all = new ArrayList<>(arguments);
            order.forEach(key -> all.add(key.value()));
            return all;
        }

        @Override
        public Aggregation map(UnaryOperator<Expression> change) {
            return new Aggregation(
                    name, arguments.stream().map(change).toList(), distinct, SortKey.map(order, change), type);
        }
    }

    /**
     * A function over a window.
     *
     * @param frame standard SQL such as {@code ROWS BETWEEN 1 PRECEDING AND CURRENT ROW}, or empty
     */
    record Window(Aggregation function, List<Expression> partition, List<SortKey> order, String frame)
            implements Expression {
        @Override
        public DataType type() {
            return function.type();
        }

        @Override
        public List<Expression> children() {
            List<Expression> all = new ArrayList<>(function.children());
            all.addAll(partition);
            order.forEach(key -> all.add(key.value()));
            return all;
        }

        @Override
        public Window map(UnaryOperator<Expression> change) {
            return new Window(
                    function.map(change), partition.stream().map(change).toList(), SortKey.map(order, change), frame);
        }
    }

    /**
     * A query inside an expression, which may use the symbols around it.
     *
     * @param comparison for {@link Form#ANY}, how the children are compared with each row
     */
    record Subquery(Form form, Operator comparison, List<Expression> children, Relation query) implements Expression {
        /** What a subquery gives. */
        public enum Form {
            /** Its only value, or NULL. */
            SCALAR,
            EXISTS,
            /** Whether the comparison holds for some row; IN is {@code = ANY}. */
            ANY
        }

        @Override
        public DataType type() {
            return form == Form.SCALAR ? query.outputs().get(0).type() : DataType.BOOLEAN;
        }

        @Override
        public Subquery map(UnaryOperator<Expression> change) {
            return new Subquery(form, comparison, children.stream().map(change).toList(), query);
        }

        public Subquery with(Relation other) {
            return new Subquery(form, comparison, children, other);
        }
    }
}
