package dev.braid.remote;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Expression.Window;
import dev.braid.remote.Relation.Aggregate;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Join;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Rows;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Relation.SetOperation;
import dev.braid.remote.Relation.Sort;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.Batch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes one query tree as SQL, in as few nested SELECTs as is safe. Throws {@link NotPushable} where it cannot. */
final class QueryRenderer {
    private final Target target;
    private final Terms terms;
    private Function<Symbol, Term> outer = symbol -> {
        throw new NotPushable("it refers to " + symbol + " of the query around it");
    };
    private int aliases;

    QueryRenderer(Target target) {
        this.target = target;
        this.terms = new Terms(target);
    }

    Select select(Relation relation) {
        if (relation instanceof Scan scan) {
            return scan(scan);
        } else if (relation instanceof Feed feed) {
            return named("f" + feed.fragment(), feed.outputs());
        } else if (relation instanceof Rows rows) {
            return rows(rows);
        } else if (relation instanceof Filter filter) {
            return filter(filter);
        } else if (relation instanceof Project project) {
            return project(project);
        } else if (relation instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (relation instanceof Join join) {
            return join(join);
        } else if (relation instanceof SetOperation operation) {
            return setOperation(operation);
        }
        return sort((Sort) relation);
    }

    /** A query whose columns are Braid's values, named {@code c0}, {@code c1} and so on. */
    String values(Relation relation, boolean keepOrder) {
        Select select = select(relation);
        return sql(select, terms::value, keepOrder);
    }

    ExpressionRenderer expressions(Map<Symbol, Term> columns) {
        Function<Symbol, Term> around = outer;
        Function<Symbol, Term> scope = symbol -> {
            Term term = columns.get(symbol);
            return term != null ? term : around.apply(symbol);
        };
        return new ExpressionRenderer(target, scope, query -> {
            outer = scope;
            String sql = values(query, false);
            outer = around;
            return sql;
        });
    }

    static Term column(String qualifier, TableColumn column, Target target) {
        String name = qualifier + target.syntax().quote(column.source().name());
        return new Term(
                name,
                column.type(),
                Term.Shape.NAME,
                column.nullable(),
                column.mapping().isSortable(),
                column);
    }

    private Select scan(Scan scan) {
        Table table = scan.table();
        String alias = alias();
        // The line break ends any comment that a passed-through query ends with.
        String name = table.query() == null ? target.syntax().table(table.remote()) : "(" + table.query() + "\n)";
        Select select = new Select(name + " " + alias);
        scan.columns().forEach((symbol, column) -> select.columns.put(symbol, column(alias + ".", column, target)));
        return select;
    }

    private Select rows(Rows rows) {
        target.requireLocal("constant rows");
        List<String> tuples = new ArrayList<>();
        for (Batch batch : rows.batches()) {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<String> tuple = new ArrayList<>();
                for (int i = 0; i < batch.columnCount(); i++) {
                    tuple.add(terms.literal(new Literal(
                                    batch.column(i).get(row), batch.column(i).type()))
                            .sql());
                }
                tuples.add("(" + String.join(", ", tuple) + ")");
            }
        }
        boolean empty = tuples.isEmpty();
        if (empty) {
            tuples.add(rows.outputs().stream()
                    .map(symbol ->
                            terms.literal(new Literal(null, symbol.type())).sql())
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        Select select = named("(VALUES " + String.join(", ", tuples) + ")", rows.outputs());
        List<String> names = new ArrayList<>();
        rows.outputs().forEach(symbol -> names.add("c" + names.size()));
        select.from += "(" + String.join(", ", names) + ")";
        if (empty) {
            select.where.add("1 = 0");
        }
        return select;
    }

    private Select filter(Filter filter) {
        Select input = select(filter.input());
        Select select = input.windowed || input.isCut() || mustName(input) ? derived(input) : input;
        (select.grouped ? select.having : select.where)
                .add(expressions(select.columns).filter(filter.condition()));
        return select;
    }

    private Select project(Project project) {
        Select input = select(project.input());
        boolean computes = project.columns().values().stream().anyMatch(value -> !(value instanceof Symbol));
        boolean windows = project.columns().values().stream().anyMatch(value -> Trees.contains(value, Window.class));
        boolean stopsGrouping = input.grouped
                && input.groupBy.isEmpty()
                && Trees.symbols(project.expressions()).stream().noneMatch(input.aggregates::contains);
        boolean repeats = !computes
                && Set.copyOf(project.columns().values()).size()
                        < project.columns().size();
        boolean nests = stopsGrouping || (windows && !input.isPlain()) || ((computes || repeats) && mustName(input));
        Select select = nests ? derived(input) : input;
        ExpressionRenderer expressions = expressions(select.columns);
        Map<Symbol, Term> columns = new LinkedHashMap<>();
        List<Symbol> aggregates = new ArrayList<>();
        project.columns().forEach((symbol, value) -> {
            columns.put(symbol, expressions.term(value));
            if (select.grouped && Trees.symbols(value).stream().anyMatch(select.aggregates::contains)) {
                aggregates.add(symbol);
            }
        });
        select.aggregates.addAll(aggregates);
        select.columns = columns;
        select.windowed |= windows;
        return select;
    }

    private Select aggregate(Aggregate aggregate) {
        target.require(Feature.AGGREGATION);
        Select select = withNamedKeys(plain(select(aggregate.input())), aggregate);
        ExpressionRenderer expressions = expressions(select.columns);
        Map<Symbol, Term> columns = new LinkedHashMap<>();
        for (Symbol key : aggregate.keys().keySet()) {
            Term term = expressions.term(key);
            columns.put(key, aggregate.sets().isEmpty() ? term : term.orNull());
            // Equal values are equal to the source too, so the exact key only splits the groups that it would merge.
            String exact = terms.hasExactEquality(term) ? term.sql() : terms.equalityKey(term);
            for (String item : List.of(term.sql(), exact)) {
                if (!select.groupBy.contains(item)) {
                    select.groupBy.add(item);
                }
            }
        }
        if (!aggregate.sets().isEmpty()) {
            target.requireLocal("grouping sets");
            select.groupBy.clear();
            select.groupBy.add(aggregate.sets().stream()
                    .map(set -> set.stream()
                            .map(key -> expressions.term(key).sql())
                            .collect(Collectors.joining(", ", "(", ")")))
                    .collect(Collectors.joining(", ", "GROUPING SETS (", ")")));
        }
        aggregate.aggregates().forEach((symbol, call) -> columns.put(symbol, expressions.term(call)));
        select.columns = columns;
        select.aggregates.addAll(aggregate.aggregates().keySet());
        select.grouped = true;
        return select;
    }

    // Databases differ on what may be built from a grouped expression, and agree on a grouped column.
    private Select withNamedKeys(Select select, Aggregate aggregate) {
        ExpressionRenderer expressions = expressions(select.columns);
        Map<Symbol, Term> keys = new LinkedHashMap<>();
        aggregate.keys().forEach((symbol, value) -> keys.put(symbol, terms.groupKey(expressions.term(value))));
        // Grouping sets tell keys apart by their names, even two that hold the same column.
        boolean named = keys.values().stream().allMatch(term -> term.shape() == Term.Shape.NAME)
                && (aggregate.sets().isEmpty()
                        || keys.values().stream().map(Term::sql).distinct().count() == keys.size());
        if (!named) {
            select.columns
                    .keySet()
                    .retainAll(Trees.symbols(List.copyOf(aggregate.aggregates().values())));
        }
        select.columns.putAll(keys);
        return named ? select : derived(select);
    }

    private Select join(Join join) {
        Join.Type type = join.type();
        boolean exists = type.filters() && !target.local();
        target.require(exists ? Feature.EXISTS : type == Join.Type.FULL ? Feature.FULL_JOIN : Feature.JOIN);
        if ((type == Join.Type.LEFT || type == Join.Type.FULL) && !join.hasKey()) {
            // Some sources can run an outer join only by hashing or merging.
            target.requireLocal("outer joins without an equality");
        }
        Select left = plain(select(join.left()));
        Select right = plain(select(join.right()));
        if (type == Join.Type.FULL && (left.computes() || !left.where.isEmpty())) {
            left = derived(left);
        }
        boolean padsRight = type == Join.Type.LEFT || type == Join.Type.FULL;
        boolean movesWhere = type == Join.Type.INNER || exists || (type == Join.Type.LEFT && !target.local());
        if ((right.joined && !exists) || (padsRight && right.computes()) || (!movesWhere && !right.where.isEmpty())) {
            right = derived(right);
        }
        Map<Symbol, Term> both = new LinkedHashMap<>(left.columns);
        both.putAll(right.columns);
        List<String> conditions = new ArrayList<>(List.of(expressions(both).filter(join.condition())));
        (type == Join.Type.INNER ? left.where : conditions).addAll(right.where);
        String condition = String.join(" AND ", conditions);
        left.orderBy.clear();
        if (exists) {
            left.where.add((type == Join.Type.ANTI ? "NOT " : "") + "EXISTS (SELECT 1 FROM " + right.from + " WHERE "
                    + condition + ")");
            return left;
        }
        left.joined = true;
        left.from += type == Join.Type.INNER && join.condition().equals(Literal.TRUE)
                ? " CROSS JOIN " + right.from
                : (type == Join.Type.INNER ? "" : " " + type) + " JOIN " + right.from + " ON " + condition;
        if (type == Join.Type.FULL) {
            left.columns.replaceAll((symbol, term) -> term.orNull());
        }
        if (!type.filters()) {
            for (Map.Entry<Symbol, Term> column : right.columns.entrySet()) {
                left.columns.put(column.getKey(), padsRight ? column.getValue().orNull() : column.getValue());
            }
        }
        return left;
    }

    private Select setOperation(SetOperation operation) {
        if (operation.type() != SetOperation.Type.UNION || !operation.all()) {
            target.requireLocal("INTERSECT and EXCEPT");
        }
        target.require(Feature.UNION_ALL);
        List<String> branches = new ArrayList<>();
        List<Symbol> unsortable = new ArrayList<>();
        for (Relation input : operation.inputs()) {
            Select branch = select(input);
            Iterator<Term> own = branch.columns.values().iterator();
            operation.outputs().stream()
                    .filter(output -> !own.next().sortable())
                    .forEach(unsortable::add);
            branches.add(sql(branch.isCut() ? derived(branch) : branch, terms::value, false));
        }
        String operator = " " + operation.type() + (operation.all() ? " ALL " : " ");
        Select select = named("(" + String.join(operator, branches) + ")", operation.outputs());
        select.columns.replaceAll((symbol, term) -> unsortable.contains(symbol) ? term.unsortable() : term);
        return select;
    }

    private Select sort(Sort sort) {
        Select input = select(sort.input());
        boolean sorts = !sort.keys().isEmpty();
        Select select = input.isCut() || (sorts && mustName(input)) ? derived(input) : input;
        if (sorts) {
            target.require(Feature.ORDER_BY);
            select.orderBy.clear();
            select.orderBy.addAll(expressions(select.columns).sortKeys(sort.keys()).stream()
                    .distinct()
                    .toList());
        }
        select.offset = sort.offset();
        select.limit = sort.limit();
        return select;
    }

    // DuckDB computes what is repeated more than once, and may be given functions that differ each time.
    private boolean mustName(Select select) {
        return target.local() && select.computes();
    }

    private Select plain(Select select) {
        if (select.isPlain() && !mustName(select)) {
            select.orderBy.clear();
            return select;
        }
        return derived(select);
    }

    private Select derived(Select inner) {
        String alias = alias();
        Select select = new Select("(" + sql(inner, terms::passed, false) + ") " + alias);
        inner.columns.forEach(
                (symbol, term) -> select.columns.put(symbol, term.named(alias + ".c" + select.columns.size())));
        return select;
    }

    private Select named(String table, List<Symbol> outputs) {
        String alias = alias();
        Select select = new Select(table + " " + alias);
        for (Symbol symbol : outputs) {
            select.columns.put(
                    symbol,
                    new Term(alias + ".c" + select.columns.size(), symbol.type(), Term.Shape.NAME, true, true, null));
        }
        return select;
    }

    String sql(Select select, Function<Term, String> item, boolean keepOrder) {
        List<String> items = new ArrayList<>();
        for (Term term : select.columns.values()) {
            items.add(item.apply(term) + " AS c" + items.size());
        }
        return select.sql(items, keepOrder, target.syntax());
    }

    private String alias() {
        return "t" + aliases++;
    }
}
