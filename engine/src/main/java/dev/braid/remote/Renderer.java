package dev.braid.remote;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.spi.Comparison;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.ReadRequest.Output;
import dev.braid.spi.Split;
import dev.braid.spi.TypeMapping;
import dev.braid.spi.TypeMappings;
import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes whole statements for one target. Each method throws {@link NotPushable} if it cannot do so exactly. */
public final class Renderer {
    private final Target target;
    private final Terms terms;

    public Renderer(Target target) {
        this.target = target;
        this.terms = new Terms(target);
    }

    /** A query whose columns are Braid's values. */
    public String query(Relation relation) {
        return checked(new QueryRenderer(target).values(relation, true));
    }

    /**
     * The request that reads a relation from its source. With no outputs it reads a constant, so that rows can be counted.
     *
     * @param small whether the relation is sure to have few rows
     * @param split the part to read of the relation's only table
     */
    public ReadRequest read(Relation relation, TypeMappings types, boolean small, @Nullable Split split) {
        QueryRenderer renderer = new QueryRenderer(target);
        List<Long> parameters = new ArrayList<>();
        Select select = small && target.syntax().preparesStatements()
                ? lookup(relation, renderer, parameters)
                : renderer.select(relation);
        if (split != null) {
            select.where.add("(" + split.condition() + ")");
        }
        List<Output> outputs = new ArrayList<>();
        select.columns.forEach((symbol, term) -> outputs.add(output(symbol, term, types)));
        if (outputs.isEmpty()) {
            outputs.add(new Output("1", types.computed(DataType.INT), null));
        }
        List<Term> columns = List.copyOf(select.columns.values());
        boolean bare = columns.stream()
                .allMatch(term -> term.column() != null
                        && term.column().mapping().select().equals("{0}"));
        Table passed = relation instanceof Scan scan && scan.table().query() != null ? scan.table() : null;
        String sql;
        if (passed != null && bare && columns.size() == passed.columns().size()) {
            sql = Objects.requireNonNull(passed.query());
        } else if (bare && (!select.isCut() || haveDistinctNames(columns))) {
            sql = select.sql(columns.stream().map(Term::sql).toList(), true, target.syntax());
        } else {
            sql = renderer.sql(select, term -> selected(term, types), true);
        }
        return new ReadRequest(checked(sql), parameters, outputs, small, passed != null, split);
    }

    /** An UPDATE of the scanned table or, without assignments, a DELETE. */
    public String change(Scan scan, Map<TableColumn, Expression> assignments, Expression condition) {
        target.require(assignments.isEmpty() ? Feature.DELETE : Feature.UPDATE);
        Map<Symbol, Term> columns = new LinkedHashMap<>();
        scan.columns().forEach((symbol, column) -> columns.put(symbol, QueryRenderer.column("", column, target)));
        ExpressionRenderer expressions = new QueryRenderer(target).expressions(columns);
        List<String> sets = new ArrayList<>();
        assignments.forEach((column, value) ->
                sets.add(target.syntax().quote(column.source().name()) + " = " + assigned(column, value, expressions)));
        String table = target.syntax().table(scan.table().remote());
        String where = condition.equals(Literal.TRUE) ? "" : " WHERE " + expressions.filter(condition);
        return checked((sets.isEmpty() ? "DELETE FROM " + table : "UPDATE " + table + " SET " + String.join(", ", sets))
                + where);
    }

    private String assigned(TableColumn column, Expression value, ExpressionRenderer expressions) {
        if (value instanceof Literal literal && literal.value() == null) {
            return "NULL";
        }
        if (target.comparison(column) == Comparison.NONE) {
            throw new NotPushable(
                    "the source would not store a " + column.type() + " in " + column.name() + " as Braid reads it");
        }
        return column.mapping().insert().replace("?", terms.value(expressions.term(value)));
    }

    // A lookup by integer keys binds them, so that the source can reuse its plan.
    private Select lookup(Relation relation, QueryRenderer renderer, List<Long> parameters) {
        Relation rows = relation instanceof Project project && Trees.onlyRenames(project) ? project.input() : relation;
        if (!(rows instanceof Filter filter && filter.input() instanceof Scan scan)) {
            return renderer.select(relation);
        }
        Select select = renderer.select(scan);
        for (Expression condition : Trees.conjuncts(filter.condition())) {
            if (condition instanceof Operation test
                    && test.operator() == Operator.EQUAL
                    && test.children().get(0) instanceof Symbol key
                    && key.type().isInteger()
                    && select.columns.containsKey(key)
                    && terms.hasExactEquality(select.columns.get(key))
                    && test.children().get(1) instanceof Literal constant
                    && constant.type().isInteger()
                    && constant.value() instanceof Number number) {
                select.where.add(select.columns.get(key).sql() + " = ?");
                parameters.add(number.longValue());
            } else {
                parameters.clear();
                return renderer.select(relation);
            }
        }
        if (relation instanceof Project project) {
            Map<Symbol, Term> stored = select.columns;
            select.columns = new LinkedHashMap<>();
            project.columns()
                    .forEach((symbol, value) -> select.columns.put(symbol, Objects.requireNonNull(stored.get(value))));
        }
        return select;
    }

    private static Output output(Symbol symbol, Term term, TypeMappings types) {
        TableColumn column = term.column();
        return column == null
                ? new Output(symbol.name(), types.computed(symbol.type()), null)
                : new Output(column.name(), column.mapping(), column.source());
    }

    private String selected(Term term, TypeMappings types) {
        TypeMapping mapping = term.column() == null
                ? types.computed(term.type())
                : term.column().mapping();
        return mapping.select().replace("{0}", terms.passed(term));
    }

    private static boolean haveDistinctNames(List<Term> columns) {
        return columns.stream()
                        .map(term ->
                                term.sql().substring(term.sql().indexOf('.')).toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                == columns.size();
    }

    private String checked(String sql) {
        if (sql.length() > target.syntax().maxStatementLength()) {
            throw new NotPushable(
                    "the statement would be longer than " + target.syntax().maxStatementLength() + " characters");
        }
        return sql;
    }
}
