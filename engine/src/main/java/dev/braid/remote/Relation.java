package dev.braid.remote;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.Batch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A step of a query. Maps keep the order in which they were filled. */
public sealed interface Relation {
    List<Symbol> outputs();

    default List<Relation> inputs() {
        return List.of();
    }

    /** The expressions that this step itself computes. */
    default List<Expression> expressions() {
        return List.of();
    }

    /** This step with each of its own inputs and expressions changed. */
    default Relation map(UnaryOperator<Relation> inputs, UnaryOperator<Expression> expressions) {
        return this;
    }

    default Relation mapInputs(UnaryOperator<Relation> change) {
        return map(change, UnaryOperator.identity());
    }

    /** Some columns of a source's table. */
    record Scan(Table table, Map<Symbol, TableColumn> columns) implements Relation {
        /** All columns of a table, under new symbols. */
        public static Scan of(Table table) {
            Map<Symbol, TableColumn> columns = new LinkedHashMap<>();
            table.columns().forEach(column -> columns.put(new Symbol(column.name(), column.type()), column));
            return new Scan(table, columns);
        }

        @Override
        public List<Symbol> outputs() {
            return List.copyOf(columns.keySet());
        }
    }

    /** Rows that the engine holds. The batches have a column for each output, and there is at least one. */
    record Rows(List<Symbol> outputs, List<Batch> batches) implements Relation {}

    /** The rows of a query's fragment, as DuckDB reads them. */
    record Feed(int fragment, List<Symbol> outputs) implements Relation {}

    record Filter(Relation input, Expression condition) implements Relation {
        @Override
        public List<Symbol> outputs() {
            return input.outputs();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expression> expressions() {
            return List.of(condition);
        }

        @Override
        public Filter map(UnaryOperator<Relation> inputs, UnaryOperator<Expression> expressions) {
            return new Filter(inputs.apply(input), expressions.apply(condition));
        }
    }

    /** Computes columns, and keeps its input's order. A symbol that passes through maps to itself. */
    record Project(Relation input, Map<Symbol, Expression> columns) implements Relation {
        @Override
        public List<Symbol> outputs() {
            return List.copyOf(columns.keySet());
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expression> expressions() {
            return List.copyOf(columns.values());
        }

        @Override
        public Project map(UnaryOperator<Relation> inputs, UnaryOperator<Expression> expressions) {
            return new Project(inputs.apply(input), mapValues(columns, expressions));
        }
    }

    /**
     * Groups rows. Its outputs are new symbols, the keys' first.
     *
     * @param sets the GROUPING SETS, of the keys' own symbols; none for a plain GROUP BY
     * @param aggregates each an {@link Expression.Aggregation}
     */
    record Aggregate(
            Relation input, Map<Symbol, Expression> keys, List<List<Symbol>> sets, Map<Symbol, Expression> aggregates)
            implements Relation {
        @Override
        public List<Symbol> outputs() {
            return Stream.concat(keys.keySet().stream(), aggregates.keySet().stream())
                    .toList();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expression> expressions() {
            return Stream.concat(keys.values().stream(), aggregates.values().stream())
                    .toList();
        }

        @Override
        public Aggregate map(UnaryOperator<Relation> inputs, UnaryOperator<Expression> expressions) {
            return new Aggregate(
                    inputs.apply(input), mapValues(keys, expressions), sets, mapValues(aggregates, expressions));
        }
    }

    record Join(Join.Type type, Relation left, Relation right, Expression condition) implements Relation {
        /** Which rows a join gives. A right join is written as a left one. */
        public enum Type {
            INNER,
            LEFT,
            FULL,
            /** The left rows that have a match. */
            SEMI,
            /** The left rows that have none. */
            ANTI;

            /** Whether the join only picks among the left rows. */
            public boolean filters() {
                return this == SEMI || this == ANTI;
            }
        }

        /** Whether the condition needs a value of the left side to equal one of the right. */
        public boolean hasKey() {
            return Trees.conjuncts(condition).stream()
                    .anyMatch(part -> part instanceof Expression.Operation test
                            && test.operator() == Operator.EQUAL
                            && test.children().stream().anyMatch(value -> isOf(left, value))
                            && test.children().stream().anyMatch(value -> isOf(right, value)));
        }

        private static boolean isOf(Relation side, Expression value) {
            Set<Symbol> symbols = Trees.symbols(value);
            return !symbols.isEmpty() && side.outputs().containsAll(symbols);
        }

        @Override
        public List<Symbol> outputs() {
            if (type.filters()) {
                return left.outputs();
            }
            List<Symbol> both = new ArrayList<>(left.outputs());
            both.addAll(right.outputs());
            return both;
        }

        @Override
        public List<Relation> inputs() {
            return List.of(left, right);
        }

        @Override
        public List<Expression> expressions() {
            return List.of(condition);
        }

        @Override
        public Join map(UnaryOperator<Relation> inputs, UnaryOperator<Expression> expressions) {
            return new Join(type, inputs.apply(left), inputs.apply(right), expressions.apply(condition));
        }
    }

    /** Combines inputs whose outputs match these by position and type. */
    record SetOperation(SetOperation.Type type, boolean all, List<Relation> inputs, List<Symbol> outputs)
            implements Relation {
        /** The operation, under its SQL name. */
        public enum Type {
            UNION,
            INTERSECT,
            EXCEPT
        }

        @Override
        public SetOperation map(UnaryOperator<Relation> change, UnaryOperator<Expression> expressions) {
            return new SetOperation(type, all, inputs.stream().map(change).toList(), outputs);
        }
    }

    /**
     * Sorts rows, takes a range of them, or both.
     *
     * @param limit the most rows, or negative for all
     */
    record Sort(Relation input, List<SortKey> keys, long offset, long limit) implements Relation {
        /** Whether rows may be left out. */
        public boolean cuts() {
            return offset > 0 || limit >= 0;
        }

        @Override
        public List<Symbol> outputs() {
            return input.outputs();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public List<Expression> expressions() {
            return keys.stream().map(SortKey::value).toList();
        }

        @Override
        public Sort map(UnaryOperator<Relation> inputs, UnaryOperator<Expression> expressions) {
            return new Sort(inputs.apply(input), SortKey.map(keys, expressions), offset, limit);
        }
    }

    private static Map<Symbol, Expression> mapValues(Map<Symbol, Expression> map, UnaryOperator<Expression> change) {
        Map<Symbol, Expression> changed = new LinkedHashMap<>();
        map.forEach((symbol, value) -> changed.put(symbol, change.apply(value)));
        return changed;
    }
}
