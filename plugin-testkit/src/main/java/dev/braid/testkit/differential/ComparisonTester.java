package dev.braid.testkit.differential;

import dev.braid.spi.Family;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tries what a plugin claims about how one column type compares against local evaluation. */
public final class ComparisonTester {
    private static final int ROWS = 64;

    private ComparisonTester() {}

    /** Filters, groups, sorts and joins by a column of one type. */
    public static Findings check(SourceUnderTest source, ColumnType type, long seed, int filters) {
        Dice dice = new Dice(seed + type.definition().hashCode());
        Dataset data = Dataset.create(source, List.of(type), ROWS, dice);
        Dataset.Field field = data.fields().get(data.fields().size() - 1);
        Optional<Family> family = Stream.of(
                        Family.EXACT_NUMBER, Family.TEXT, Family.TEMPORAL, Family.FLOAT, Family.DOUBLE, Family.BOOLEAN)
                .filter(candidate -> candidate.has(field.type()))
                .findFirst();
        if (data.fields().size() == 1 || family.isEmpty()) {
            return Findings.NONE;
        }
        Terms terms = new Terms(data, List.of("a"), Calls.EVERYDAY, dice);
        Term column = field.of("a");
        Term count = Calls.countOfRows();
        List<Query> queries = new ArrayList<>(dice.times(
                filters, () -> Query.of(List.of(Dataset.ID), terms.test(column, family.orElseThrow()))));
        queries.add(Query.of(List.of(column, count)));
        queries.add(Query.of(List.of(column, Dataset.ID))
                .with(Query.Extra.ORDER, "DESC")
                .with(Query.Extra.LIMIT, " LIMIT " + ROWS));
        Term equal = Term.condition("({0} = {1})", column, field.of("b"));
        queries.add(new Query(List.of(Dataset.ID, count), "JOIN", List.of(equal), List.of(), List.of(), Map.of()));
        return queries.stream().map(Judge.of(source.engine(), data)::findings).reduce(Findings.NONE, Findings::plus);
    }
}
