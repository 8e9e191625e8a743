package dev.braid.doris;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DECIMAL;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.INTEGER;
import static dev.braid.spi.Family.TEMPORAL;
import static dev.braid.spi.Family.TEXT;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.Kind;
import java.util.List;
import java.util.Locale;

/** What Doris's manual shows to be exact. Doris wraps on overflow, so only arithmetic that cannot overflow is here. */
final class DorisPushdown {
    /** It takes ten billion values of this many digits to overflow a sum of 38. */
    private static final int SUMMABLE_DIGITS = 28;

    static final Pushdown WHITELIST = whitelist();

    private DorisPushdown() {}

    private static Pushdown whitelist() {
        // Only some table models take UPDATE and DELETE, and they do not count the rows.
        Pushdown.Builder to = Pushdown.standard()
                .without(Feature.UPDATE, Feature.DELETE)
                .features(Feature.JOIN, Feature.UNION_ALL, Feature.CONDITIONALS);
        to.compare(BOOLEAN);
        for (Family family : List.of(TEXT, TEMPORAL)) {
            to.compare(family);
            to.function("min", family).as("MIN({0})");
            to.function("max", family).as("MAX({0})");
        }
        for (Family family : List.of(EXACT_NUMBER, TEMPORAL)) {
            to.function("cast", family)
                    .returning(family)
                    .when(Invocation::isWidening)
                    .as("CAST({0} AS {type})");
        }
        to.function("cast", TEXT).returning(TEXT).when(Invocation::isWidening).as("{0}");
        to.function("sum", INTEGER).as("SUM({distinct}CAST({0} AS LARGEINT))");
        to.function("sum", DECIMAL)
                .when(call -> call.type(0).precision() <= SUMMABLE_DIGITS)
                .as("SUM({distinct}{0})");
        to.function("add", EXACT_NUMBER, EXACT_NUMBER)
                .when(DorisPushdown::cannotOverflow)
                .as("{0} + {1}");
        to.function("subtract", EXACT_NUMBER, EXACT_NUMBER)
                .when(DorisPushdown::cannotOverflow)
                .as("{0} - {1}");
        to.function("multiply", EXACT_NUMBER, EXACT_NUMBER)
                .when(DorisPushdown::cannotOverflow)
                .as("{0} * {1}");
        // Only % is free of Doris's versions: _ has matched a byte in some, and escapes differ.
        to.function("like", TEXT, TEXT)
                .when(call -> call.constant(1) instanceof String pattern
                        && pattern.matches("[^_\\\\\\n]*")
                        && pattern.matches("%?[^%]*%?"))
                .as("{0} LIKE {1}");
        to.function("starts_with", TEXT, TEXT).as("STARTS_WITH({*})");
        to.function("ends_with", TEXT, TEXT).as("ENDS_WITH({*})");
        to.function("length", TEXT).as("LENGTH({0})");
        to.function("char_length", TEXT).as("CHAR_LENGTH({0})");
        to.function("concat", TEXT).variadic().as("CONCAT({*})");
        for (String part : List.of("year", "quarter", "month", "day", "hour", "minute", "second")) {
            to.function(part, TEMPORAL).as(part.toUpperCase(Locale.ROOT) + "({0})");
        }
        return to.build();
    }

    // Both engines widen an integer by one step, and give a decimal the digits that it needs, up to 38.
    private static boolean cannotOverflow(Invocation call) {
        return call.type().kind() == Kind.DECIMAL
                ? call.type().precision() < 38
                : call.operands().stream()
                        .allMatch(operand ->
                                operand.type().precision() < call.type().precision());
    }
}
