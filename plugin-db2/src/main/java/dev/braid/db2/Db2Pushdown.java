package dev.braid.db2;

import dev.braid.spi.Family;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import java.util.List;
import java.util.Locale;

/** What Db2 computes exactly as Braid does. Text is only searched there; see {@link Db2Types}. */
final class Db2Pushdown {
    static final Pushdown WHITELIST = whitelist();

    private Db2Pushdown() {}

    private static Pushdown whitelist() {
        Pushdown.Builder whitelist = Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.EXISTS, Feature.UNION_ALL)
                .standardArithmetic(Db2Types.MAX_DIGITS)
                .order(Family.TEMPORAL);
        whitelist.function("count").as("CAST(COUNT_BIG(*) AS BIGINT)");
        whitelist.function("count", Family.ANY).as("CAST(COUNT_BIG({distinct}{0}) AS BIGINT)");
        whitelist.function("abs", Family.DECIMAL).as("ABS({0})");
        for (String field : List.of("year", "month", "day")) {
            whitelist.function(field, Family.TEMPORAL).as(field.toUpperCase(Locale.ROOT) + "({0})");
        }
        return whitelist.build();
    }
}
