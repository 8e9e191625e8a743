package dev.braid.plan.optimize;

import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Trees;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drops the columns that nothing uses, and refuses a query that does use one of an unsupported type. */
final class ColumnPruning {
    private ColumnPruning() {}

    static Relation apply(Relation relation) {
        return prune(relation, relation.outputs());
    }

    private static Relation prune(Relation relation, Collection<Symbol> needed) {
        if (relation instanceof Scan scan) {
            return scan(scan, needed);
        } else if (relation instanceof SetOperation operation) {
            return setOperation(operation, needed);
        }
        Relation step = relation;
        if (relation instanceof Project project) {
            step = new Project(project.input(), only(project.columns(), needed));
        } else if (relation instanceof Aggregate aggregate) {
            step = aggregate(aggregate, needed);
        }
        step = step.map(input -> input, ColumnPruning::inSubqueries);
        Set<Symbol> used = Trees.symbols(step.expressions());
        if (!(step instanceof Project || step instanceof Aggregate)) {
            used.addAll(needed);
        }
        step = step.mapInputs(input -> prune(input, used));
        return step instanceof Project project && passesAll(project) ? project.input() : step;
    }

    // Without such a step between them, joins can be ordered freely.
    private static boolean passesAll(Project project) {
        return project.columns().entrySet().stream().allMatch(column -> column.getKey() == column.getValue())
                && project.outputs().equals(project.input().outputs());
    }

    private static Relation scan(Scan scan, Collection<Symbol> needed) {
        Map<Symbol, TableColumn> columns = only(scan.columns(), needed);
        for (TableColumn column : columns.values()) {
            if (column.type().kind() == Kind.UNSUPPORTED) {
                throw new BraidException(
                        ErrorCode.UNSUPPORTED_TYPE,
                        "Column " + column.name() + " of " + scan.table().name() + " has the type "
                                + column.source().declaredType()
                                + ", which Braid cannot read. Leave it out, for example with SELECT * EXCEPT ("
                                + column.name() + ")");
            }
        }
        // A query that is passed through is best sent as it was written.
        boolean whole = scan.table().query() != null
                && scan.outputs().stream().noneMatch(column -> column.type().kind() == Kind.UNSUPPORTED);
        return whole ? scan : new Scan(scan.table(), columns);
    }

    private static Relation aggregate(Aggregate aggregate, Collection<Symbol> needed) {
        Map<Symbol, Expression> calls = only(aggregate.aggregates(), needed);
        if (calls.isEmpty() && aggregate.keys().isEmpty()) {
            calls.put(
                    new Symbol("count", DataType.BIGINT),
                    new Aggregation("count", List.of(), false, List.of(), DataType.BIGINT));
        }
        return new Aggregate(aggregate.input(), aggregate.keys(), aggregate.sets(), calls);
    }

    private static Relation setOperation(SetOperation operation, Collection<Symbol> needed) {
        boolean comparesRows = operation.type() != SetOperation.Type.UNION;
        List<Symbol> kept = operation.outputs().stream()
                .filter(output -> comparesRows || needed.contains(output))
                .toList();
        List<Relation> branches = operation.inputs().stream()
                .map(branch -> exactly(
                        branch,
                        kept.stream()
                                .map(output ->
                                        branch.outputs().get(operation.outputs().indexOf(output)))
                                .toList()))
                .toList();
        return new SetOperation(operation.type(), operation.all(), branches, kept);
    }

    private static Relation exactly(Relation relation, List<Symbol> outputs) {
        return prune(new Project(relation, Trees.identity(outputs)), outputs);
    }

    private static Expression inSubqueries(Expression expression) {
        if (!Trees.contains(expression, Subquery.class)) {
            return expression;
        }
        Expression changed = expression.map(ColumnPruning::inSubqueries);
        if (changed instanceof Subquery subquery) {
            return subquery.with(exactly(
                    subquery.query(),
                    subquery.form() == Subquery.Form.EXISTS
                            ? List.of()
                            : subquery.query().outputs()));
        }
        return changed;
    }

    static <T> Map<Symbol, T> only(Map<Symbol, T> columns, Collection<Symbol> needed) {
        Map<Symbol, T> kept = new LinkedHashMap<>(columns);
        kept.keySet().retainAll(needed instanceof Set ? needed : Set.copyOf(needed));
        return kept;
    }
}
