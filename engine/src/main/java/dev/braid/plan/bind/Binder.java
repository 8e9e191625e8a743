package dev.braid.plan.bind;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.braid.plan.bind.Shape.Slot;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Project;
import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Gives the typed tree of a query, and remembers Calcite's work on its shape. Any number of threads may share it. */
public final class Binder {
    private static final int CACHED_CHARACTERS = 1 << 19;

    private final Cache<String, Algebra> algebras = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((String shape, Algebra algebra) -> shape.length()
                    + algebra.columns().stream().mapToInt(List::size).sum() * 8)
            .executor(Runnable::run)
            .build();

    /** A query's tree, whose outputs have the names of the result's columns. */
    public Project bind(List<Token> query, Names names) {
        Shape shape = Respelling.of(Hints.dropped(new Tokens(query)), names);
        String text = shape.text();
        List<Relation> tables = new ArrayList<>();
        Algebra algebra = algebras.getIfPresent(text);
        if (algebra == null || !serves(algebra, shape, names, tables)) {
            tables.clear();
            algebra = Algebra.of(shape, name -> columns(name, shape, names, tables));
            algebras.put(text, algebra);
        }
        return result(algebra, shape, names, index -> renewed(tables.get(index)));
    }

    private static boolean serves(Algebra algebra, Shape shape, Names names, List<Relation> tables) {
        return algebra.positions().entrySet().stream()
                        .allMatch(slot -> shape.slot(slot.getKey()).equals(slot.getValue()))
                && algebra.tables().stream()
                        .map(name -> columns(name, shape, names, tables))
                        .toList()
                        .equals(algebra.columns());
    }

    private static List<String> columns(List<String> name, Shape shape, Names names, List<Relation> tables) {
        Relation table = name.size() == 2
                        && name.get(0).equals("$query")
                        && shape.slot(Integer.parseInt(name.get(1))) instanceof Slot.Passthrough query
                ? names.query(query.catalog(), query.sql())
                : names.table(name.stream().map(Shape::unquoted).toList());
        tables.add(table);
        return table.outputs().stream().map(Symbol::name).toList();
    }

    // A table in a WITH query is read once for each use of that query, each time under its own symbols.
    private static Relation renewed(Relation table) {
        if (table instanceof Relation.Rows rows) {
            return new Relation.Rows(
                    rows.outputs().stream()
                            .map(column -> new Symbol(column.name(), column.type()))
                            .toList(),
                    rows.batches());
        }
        return Relation.Scan.of(((Relation.Scan) table).table());
    }

    private static Project result(Algebra algebra, Shape shape, Names names, IntFunction<Relation> tables) {
        Relations.Bound body = new Relations(shape, names.environment(), tables).bind(algebra.root().rel);
        Map<Symbol, Expression> columns = new LinkedHashMap<>();
        for (int i = 0; i < algebra.names().size(); i++) {
            Symbol value = body.fields().get(algebra.root().fields.get(i).getKey());
            columns.put(new Symbol(name(algebra.names().get(i), shape), value.type()), value);
        }
        return new Project(body.relation(), columns);
    }

    private static String name(String name, Shape shape) {
        if (name.startsWith("EXPR$")) {
            return name.replace("EXPR$", "column_");
        } else if (!name.startsWith(QueryErasure.UNNAMED)) {
            return Shape.unquoted(name);
        }
        String[] parts = name.split(":", -1);
        return shape.typed(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }
}
