package dev.braid.plan;

import dev.braid.execution.Fragment;
import dev.braid.execution.QueryPlan;
import dev.braid.plan.keys.Links;
import dev.braid.plan.optimize.Placement.Cut;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Aggregation;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Subquery;
import dev.braid.remote.Expression.Window;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Rows;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Relation.Sort;
import dev.braid.remote.Trees;
import dev.braid.spi.Syntax;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** A plan, and how EXPLAIN shows it. */
record Explanation(QueryPlan plan, Cut cut, Links links) implements Planner.Planned {
    private static final int SHOWN_ITEMS = 12;

    @Override
    public List<String> explain(IntFunction<List<String>> fragmentNotes) {
        List<String> lines = new ArrayList<>();
        step(cut.local(), "", fragmentNotes, lines);
        return lines;
    }

    private void step(Relation step, String indent, IntFunction<List<String>> notes, List<String> lines) {
        String inside = indent + "  ";
        if (step instanceof Feed feed) {
            Fragment fragment = plan.fragments().get(feed.fragment());
            lines.add(indent + "Source " + fragment.source().name() + " #" + (fragment.id() + 1) + ", estimated rows: "
                    + Math.round(fragment.estimatedRows()));
            lines.add(inside + "QUERY: " + fragment.request().sql());
            if (!fragment.request().parameters().isEmpty()) {
                lines.add(inside + "PARAMETERS: "
                        + fragment.request().parameters().stream()
                                .map(String::valueOf)
                                .collect(Collectors.joining(", ")));
            }
            links.describe(fragment.id()).forEach(link -> lines.add(inside + "KEYS: " + link));
            notes.apply(fragment.id()).forEach(note -> lines.add(inside + note));
            return;
        }
        boolean shown = !(step instanceof Project project && Trees.onlyRenames(project));
        if (shown) {
            lines.add(indent + title(step));
            if (cut.reasons().containsKey(step)) {
                lines.add(inside + "LOCAL: " + cut.reasons().get(step));
            }
        }
        Trees.queries(step).forEach(input -> step(input, shown ? inside : indent, notes, lines));
    }

    private static String title(Relation step) {
        if (step instanceof Filter filter) {
            return "Filter " + text(filter.condition());
        } else if (step instanceof Project project) {
            return "Compute "
                    + list(project.expressions().stream()
                            .filter(value -> !(value instanceof Expression.Symbol))
                            .toList());
        } else if (step instanceof Aggregate aggregate) {
            String calls = aggregate.aggregates().isEmpty()
                    ? "Distinct"
                    : "Aggregate " + list(aggregate.aggregates().values());
            return calls
                    + (aggregate.keys().isEmpty()
                            ? ""
                            : " by " + list(aggregate.keys().values()));
        } else if (step instanceof Join join) {
            return (join.type() == Join.Type.INNER ? "Join" : capitalized(join.type()) + " join") + " on "
                    + text(join.condition());
        } else if (step instanceof SetOperation operation) {
            return capitalized(operation.type()) + (operation.all() ? " all" : "");
        } else if (step instanceof Sort sort) {
            String keys = sort.keys().stream()
                    .map(key -> text(key.value()) + (key.descending() ? " DESC" : ""))
                    .collect(Collectors.joining(", "));
            String range = (sort.limit() < 0 ? "" : " " + sort.limit())
                    + (sort.offset() == 0 ? "" : " after " + sort.offset());
            return keys.isEmpty() ? "Limit" + range : (sort.cuts() ? "Top" + range : "Sort") + " by " + keys;
        }
        return "Constant rows: "
                + ((Rows) step).batches().stream().mapToInt(Batch::rowCount).sum();
    }

    private static String text(Expression value) {
        if (value instanceof Literal literal) {
            String text = literal.value() == null ? "NULL" : Values.toText(literal.value(), literal.type());
            return literal.value() != null
                            && (literal.type().isText() || literal.type().isTemporal())
                    ? Syntax.enclose(text, "'", "'")
                    : text;
        } else if (value instanceof Operation operation) {
            return operation(operation);
        } else if (value instanceof Call call) {
            return call.name() + "(" + list(call.children())
                    + (call.name().endsWith("cast") ? " AS " + call.type() : "") + ")";
        } else if (value instanceof Aggregation call) {
            return call.name() + "(" + (call.distinct() ? "DISTINCT " : "")
                    + (call.name().equals("count") && call.arguments().isEmpty() ? "*" : list(call.arguments())) + ")";
        } else if (value instanceof Window window) {
            return text(window.function()) + " OVER (..)";
        } else if (value instanceof Subquery subquery) {
            return switch (subquery.form()) {
                case SCALAR -> "(subquery)";
                case EXISTS -> "EXISTS (subquery)";
                case ANY ->
                    list(subquery.children()) + " " + subquery.comparison().sql() + " ANY (subquery)";
            };
        }
        return value.toString();
    }

    private static String operation(Operation operation) {
        List<Expression> operands = operation.children();
        String name = operation.operator().sql();
        return switch (operation.operator()) {
            case IS_NULL -> nested(operands.get(0)) + " " + name;
            case IN -> nested(operands.get(0)) + " IN (" + list(operands.subList(1, operands.size())) + ")";
            case NOT, CASE, COALESCE, COVER -> name + "(" + list(operands) + ")";
            default -> operands.stream().map(Explanation::nested).collect(Collectors.joining(" " + name + " "));
        };
    }

    private static String nested(Expression operand) {
        boolean connects = operand instanceof Operation inner
                && (inner.operator() == Operator.AND || inner.operator() == Operator.OR);
        return connects ? "(" + text(operand) + ")" : text(operand);
    }

    private static String list(Collection<Expression> values) {
        String shown = values.stream().limit(SHOWN_ITEMS).map(Explanation::text).collect(Collectors.joining(", "));
        return values.size() > SHOWN_ITEMS ? shown + " and " + (values.size() - SHOWN_ITEMS) + " more" : shown;
    }

    private static String capitalized(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
