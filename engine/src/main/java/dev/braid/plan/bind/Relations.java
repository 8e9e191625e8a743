package dev.braid.plan.bind;

import dev.braid.function.Coercions;
import dev.braid.function.Environment;
import dev.braid.function.Functions;
import dev.braid.plan.optimize.Logic;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.SortKey;
import dev.braid.remote.Trees;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's algebra into the typed tree. */
final class Relations {
    /** A relation, with the symbol for each of Calcite's fields. One symbol may serve several. */
    record Bound(Relation relation, List<Symbol> fields) {}

    private final Shape shape;
    private final Environment environment;
    private final IntFunction<Relation> tables;
    private final Correlations correlations = new Correlations();

    Relations(Shape shape, Environment environment, IntFunction<Relation> tables) {
        this.shape = shape;
        this.environment = environment;
        this.tables = tables;
    }

    Bound bind(RelNode node) {
        if (node instanceof TableScan scan) {
            Relation table = tables.apply(
                    Integer.parseInt(scan.getTable().getQualifiedName().get(0).substring(1)));
            return new Bound(table, table.outputs());
        } else if (node instanceof Values) {
            return oneRow();
        } else if (node instanceof Filter filter) {
            return filter(filter);
        } else if (node instanceof Project project) {
            return project(project);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (node instanceof LogicalJoin join) {
            return join(join);
        } else if (node instanceof SetOp operation) {
            return setOperation(operation);
        } else if (node instanceof Sort sort) {
            return sort(sort);
        }
        throw new BraidException(
                ErrorCode.NOT_SUPPORTED, "A query that needs " + node.getRelTypeName() + " is not supported");
    }

    Correlations correlations() {
        return correlations;
    }

    /** Computes values over a relation. A value that is a column keeps its symbol. */
    static Bound project(Relation input, List<Expression> values, List<String> names) {
        List<Symbol> available = input.outputs();
        Map<Symbol, Expression> columns = new LinkedHashMap<>();
        List<Symbol> fields = new ArrayList<>();
        for (Expression value : values) {
            String name = names.get(fields.size());
            Symbol symbol = value instanceof Symbol column && available.contains(column)
                    ? column
                    : new Symbol(name.contains("$") ? "expr" : Shape.unquoted(name), value.type());
            columns.put(symbol, value);
            fields.add(symbol);
        }
        return new Bound(new Relation.Project(input, columns), fields);
    }

    /** Gives each field a symbol of its own, in the given type. */
    static Relation converted(Bound input, List<DataType> types) {
        Map<Symbol, Expression> columns = new LinkedHashMap<>();
        for (Symbol field : input.fields()) {
            DataType type = types.get(columns.size());
            columns.put(new Symbol(field.name(), type), Coercions.cast(field, type));
        }
        return new Relation.Project(input.relation(), columns);
    }

    private Bound filter(Filter filter) {
        Bound input = bind(filter.getInput());
        Map<Symbol, Expression> drawn = new LinkedHashMap<>();
        Expression condition = Logic.asFilter(
                scalars(filter, filter.getInput(), input.fields(), drawn).condition(filter.getCondition()));
        return new Bound(Logic.filter(extended(input.relation(), drawn), Trees.conjuncts(condition)), input.fields());
    }

    private Bound project(Project project) {
        Bound input = bind(project.getInput());
        Map<Symbol, Expression> drawn = new LinkedHashMap<>();
        List<Expression> values =
                scalars(project, project.getInput(), input.fields(), drawn).all(project.getProjects());
        return project(
                extended(input.relation(), drawn), values, project.getRowType().getFieldNames());
    }

    private static Relation extended(Relation input, Map<Symbol, Expression> more) {
        if (more.isEmpty()) {
            return input;
        }
        Map<Symbol, Expression> columns = Trees.identity(input.outputs());
        columns.putAll(more);
        return new Relation.Project(input, columns);
    }

    private Scalars scalars(RelNode step, RelNode row, List<Symbol> fields, @Nullable Map<Symbol, Expression> drawn) {
        step.getVariablesSet().forEach(id -> correlations.define(id, row.getRowType(), fields));
        return new Scalars(shape, environment, fields, this, drawn);
    }

    // Every constant is a call by now, so Calcite needs VALUES only as the FROM of a query that has none.
    private static Bound oneRow() {
        Batch row = new Batch(List.of(DataType.INT), 1);
        row.column(0).appendLong(0);
        List<Symbol> fields = List.of(new Symbol("dual", DataType.INT));
        return new Bound(new Relation.Rows(fields, List.of(row)), fields);
    }

    private Bound aggregate(Aggregate aggregate) {
        Bound input = bind(aggregate.getInput());
        Relation rows = input.relation();
        List<Expression> values = List.copyOf(input.fields());
        if (rows instanceof Relation.Project project) {
            // Where the values must stay below, constants still move up: a separator, for one, has to be a constant.
            boolean movable = project.expressions().stream().allMatch(Logic::isMovable);
            Map<Symbol, Expression> moved = new LinkedHashMap<>(project.columns());
            moved.values().removeIf(value -> !movable && !(value instanceof Literal));
            rows = movable ? project.input() : project;
            values =
                    values.stream().map(field -> Trees.substitute(field, moved)).toList();
        }
        Map<Integer, Symbol> keyOfField = new LinkedHashMap<>();
        Map<Symbol, Expression> keys = new LinkedHashMap<>();
        for (int field : aggregate.getGroupSet()) {
            Symbol value = input.fields().get(field);
            Symbol key = new Symbol(value.name(), value.type());
            keyOfField.put(field, key);
            keys.put(key, values.get(field));
        }
        List<List<Symbol>> sets = aggregate.getGroupType() == Aggregate.Group.SIMPLE
                ? List.of()
                : aggregate.getGroupSets().stream()
                        .map(set -> set.asList().stream().map(keyOfField::get).toList())
                        .toList();
        Map<Symbol, Expression> calls = new LinkedHashMap<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            Expression value = call.getAggregation().getKind() == SqlKind.GROUPING
                    ? Functions.aggregate(
                            "grouping",
                            call.getArgList().stream()
                                    .<Expression>map(keyOfField::get)
                                    .toList(),
                            false,
                            List.of())
                    : aggregation(call, values, rows);
            calls.put(new Symbol(call.getAggregation().getName(), value.type()), value);
        }
        Relation grouped = new Relation.Aggregate(rows, keys, sets, calls);
        return new Bound(grouped, grouped.outputs());
    }

    private static Expression aggregation(AggregateCall call, List<Expression> fields, Relation rows) {
        Expression value = Aggregations.of(
                call.getAggregation().getName(),
                call.getArgList().stream().map(fields::get).toList(),
                call.isDistinct(),
                sortKeys(call.getCollation().getFieldCollations(), fields),
                call.hasFilter() ? fields.get(call.filterArg) : null);
        Set<Symbol> used = Trees.symbols(value);
        // SQL makes this an aggregate of the outer query, which Calcite has not grouped.
        if (!used.isEmpty() && Collections.disjoint(used, rows.outputs())) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    call.getAggregation().getName()
                            + " in a subquery uses only columns of the query around it. Compute it in that query");
        }
        return value;
    }

    private Bound join(LogicalJoin join) {
        Bound left = bind(join.getLeft());
        Bound right = bind(join.getRight());
        List<Symbol> fields =
                Stream.concat(left.fields().stream(), right.fields().stream()).toList();
        Expression condition = Logic.asFilter(scalars(join, join, fields, null).condition(join.getCondition()));
        Relation joined = join.getJoinType() == JoinRelType.RIGHT
                ? new Join(Join.Type.LEFT, right.relation(), left.relation(), condition)
                : new Join(Join.Type.valueOf(join.getJoinType().name()), left.relation(), right.relation(), condition);
        return new Bound(joined, fields);
    }

    private Bound setOperation(SetOp operation) {
        List<Bound> inputs = new ArrayList<>();
        collectBranches(operation, inputs);
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < inputs.get(0).fields().size(); i++) {
            int field = i;
            types.add(Coercions.common(inputs.stream()
                    .map(input -> input.fields().get(field).type())
                    .toList()));
        }
        List<Relation> branches =
                inputs.stream().map(input -> converted(input, types)).toList();
        List<Symbol> outputs = renamed(branches.get(0).outputs());
        SetOperation.Type type = SetOperation.Type.valueOf(operation.kind.name());
        if (type != SetOperation.Type.UNION || operation.all) {
            return new Bound(new SetOperation(type, operation.all, branches, outputs), outputs);
        }
        Map<Symbol, Expression> keys = new LinkedHashMap<>();
        renamed(outputs).forEach(key -> keys.put(key, outputs.get(keys.size())));
        Relation distinct =
                new Relation.Aggregate(new SetOperation(type, true, branches, outputs), keys, List.of(), Map.of());
        return new Bound(distinct, distinct.outputs());
    }

    private void collectBranches(SetOp operation, List<Bound> branches) {
        for (RelNode input : operation.getInputs()) {
            if (input instanceof SetOp inner
                    && inner.kind == SqlKind.UNION
                    && operation.kind == SqlKind.UNION
                    && (inner.all || !operation.all)) {
                collectBranches(inner, branches);
            } else {
                branches.add(bind(input));
            }
        }
    }

    private Bound sort(Sort sort) {
        Bound input = bind(sort.getInput());
        Scalars scalars = scalars(sort, sort, input.fields(), null);
        long offset = sort.offset == null ? 0 : scalars.count(sort.offset, "OFFSET");
        long limit = sort.fetch == null ? -1 : scalars.count(sort.fetch, "LIMIT");
        List<SortKey> keys = sortKeys(sort.getCollation().getFieldCollations(), input.fields());
        return new Bound(new Relation.Sort(input.relation(), keys, offset, limit), input.fields());
    }

    private static List<SortKey> sortKeys(List<RelFieldCollation> order, List<? extends Expression> fields) {
        return order.stream()
                .map(key -> new SortKey(
                        fields.get(key.getFieldIndex()),
                        key.direction.isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
    }

    private static List<Symbol> renamed(List<Symbol> symbols) {
        return symbols.stream()
                .map(symbol -> new Symbol(symbol.name(), symbol.type()))
                .toList();
    }
}
