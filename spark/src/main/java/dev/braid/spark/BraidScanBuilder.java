package dev.braid.spark;

import dev.braid.catalog.TableColumn;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.NotPushable;
import dev.braid.remote.Operator;
import dev.braid.remote.Relation;
import dev.braid.remote.Renderer;
import dev.braid.remote.SortKey;
import dev.braid.remote.Target;
import dev.braid.remote.Trees;
import dev.braid.spi.Dialect;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.Split;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.NullOrdering;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownTopN;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Takes the steps that Spark offers, in its order: filters, an aggregate, a limit, columns. The renderer is the judge of
 * each, and what it cannot write exactly is left to Spark.
 */
final class BraidScanBuilder
        implements SupportsPushDownV2Filters,
                SupportsPushDownAggregates,
                SupportsPushDownTopN,
                SupportsPushDownLimit,
                SupportsPushDownRequiredColumns {
    private final BraidTable table;
    private final Dialect dialect;
    private final Renderer renderer;
    private final Translator translator;
    private final List<Predicate> pushed = new ArrayList<>();
    /** What an aggregate has computed, and under which of its symbols. */
    private final Map<Expression, Symbol> computed = new HashMap<>();

    private Relation relation;
    private List<String> required;
    private @Nullable StructType aggregated;
    private boolean averagesLargeNumbers;

    BraidScanBuilder(BraidTable table) {
        Relation.Scan scan = Relation.Scan.of(table.table());
        scan.columns().values().removeIf(column -> !SparkTypes.isSupported(column));
        this.table = table;
        this.dialect = table.table().source().dialect();
        this.renderer = new Renderer(new Target(dialect.syntax(), dialect.pushdown(), false, function -> true, true));
        this.translator = new Translator(scan);
        this.relation = scan;
        this.required = table.table().columns().stream().map(TableColumn::name).toList();
    }

    @Override
    public Predicate[] pushPredicates(Predicate[] predicates) {
        List<Predicate> left = new ArrayList<>();
        for (Predicate predicate : predicates) {
            boolean exact = push(() -> new Relation.Filter(relation, translator.translate(predicate)));
            if (exact
                    || push(() -> new Relation.Filter(
                            relation, Operation.test(Operator.COVER, translator.translate(predicate))))) {
                pushed.add(predicate);
            }
            if (!exact) {
                left.add(predicate);
            }
        }
        return left.toArray(Predicate[]::new);
    }

    @Override
    public Predicate[] pushedPredicates() {
        return pushed.toArray(Predicate[]::new);
    }

    /**
     * An average is refused, and Spark then offers its sum and count, and divides by its own rules. But that sum of
     * BIGINT can overflow where the average, which Spark adds up in floating point, would not.
     */
    @Override
    public boolean supportCompletePushDown(Aggregation aggregation) {
        for (AggregateFunc function : aggregation.aggregateExpressions()) {
            averagesLargeNumbers |= function instanceof Avg average
                    && attempt(() -> translator.translate(average.column()))
                            .filter(value -> value.type().kind() != Kind.BIGINT)
                            .isEmpty();
        }
        return !averagesLargeNumbers && renderable(() -> aggregate(aggregation)).isPresent();
    }

    @Override
    public boolean pushAggregation(Aggregation aggregation) {
        if (!supportCompletePushDown(aggregation)) {
            return false;
        }
        Relation.Aggregate step = aggregate(aggregation);
        StructType schema = new StructType();
        for (int i = 0; i < step.outputs().size(); i++) {
            Expression value = step.expressions().get(i);
            computed.put(value, step.outputs().get(i));
            schema = schema.add("c" + i, translator.sparkType(value));
        }
        aggregated = schema;
        relation = step;
        return true;
    }

    @Override
    public boolean pushTopN(SortOrder[] order, int limit) {
        return limit > 0
                && push(() -> new Relation.Sort(
                        relation, Stream.of(order).map(this::sortKey).toList(), 0, limit));
    }

    @Override
    public boolean pushLimit(int limit) {
        return pushTopN(new SortOrder[0], limit);
    }

    @Override
    public boolean isPartiallyPushed() {
        return true;
    }

    @Override
    public void pruneColumns(StructType schema) {
        required = List.of(schema.fieldNames());
    }

    @Override
    public Scan build() {
        if (aggregated != null) {
            return scan(relation, aggregated);
        }
        List<Symbol> symbols = new ArrayList<>();
        StructType schema = new StructType();
        for (String name : required) {
            TableColumn column = table.table().column(name);
            symbols.add(translator
                    .column(name)
                    .orElseThrow(() -> new BraidException(
                            ErrorCode.UNSUPPORTED_TYPE,
                            "Column " + name + " of " + table.name() + " has the type "
                                    + column.source().declaredType()
                                    + ", which Braid cannot read. Leave it out, as with SELECT * EXCEPT (" + name
                                    + ")")));
            schema = schema.add(name, SparkTypes.of(column), column.nullable());
        }
        return scan(new Relation.Project(relation, Trees.identity(symbols)), schema);
    }

    private BraidScan scan(Relation whole, StructType schema) {
        boolean splittable = aggregated == null && !(relation instanceof Relation.Sort);
        long limit = relation instanceof Relation.Sort sort ? sort.limit() : -1;
        return new BraidScan(table, schema, split -> read(whole, split), splittable, limit);
    }

    private Relation.Aggregate aggregate(Aggregation aggregation) {
        return new Relation.Aggregate(
                relation,
                named(Stream.of(aggregation.groupByExpressions()).map(translator::groupKey)),
                List.of(),
                named(Stream.of(aggregation.aggregateExpressions()).map(translator::translate)));
    }

    private static Map<Symbol, Expression> named(Stream<Expression> values) {
        Map<Symbol, Expression> columns = new LinkedHashMap<>();
        values.forEach(value -> columns.put(new Symbol("value", value.type()), value));
        return columns;
    }

    private SortKey sortKey(SortOrder order) {
        Expression value = translator.translate(order.expression());
        Expression key = aggregated == null ? value : computed.get(value);
        if (key == null) {
            throw new NotPushable("the key is not among the aggregate's columns");
        }
        return new SortKey(
                key, order.direction() == SortDirection.DESCENDING, order.nullOrdering() == NullOrdering.NULLS_FIRST);
    }

    private boolean push(Supplier<Relation> step) {
        Optional<Relation> taken = renderable(step);
        relation = taken.orElse(relation);
        return taken.isPresent();
    }

    private Optional<Relation> renderable(Supplier<Relation> step) {
        if (!SessionSettings.pushesDown()) {
            return Optional.empty();
        }
        return attempt(() -> {
            Relation candidate = step.get();
            read(candidate, null);
            return candidate;
        });
    }

    private ReadRequest read(Relation whole, @Nullable Split split) {
        return renderer.read(whole, dialect.types(), false, split);
    }

    // Nothing here talks to the source, so a BraidException is a constant or a type that Braid's rules refuse.
    private static <T> Optional<T> attempt(Supplier<T> translation) {
        try {
            return Optional.of(translation.get());
        } catch (NotPushable | BraidException e) {
            return Optional.empty();
        }
    }
}
