package dev.braid.hana;

import dev.braid.spi.Family;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.Locale;

/** What HANA computes exactly as Braid does. Text is only searched there, since it orders UTF-16 units. */
final class HanaPushdown {
    static final Pushdown WHITELIST = whitelist();

    private HanaPushdown() {}

    private static Pushdown whitelist() {
        Pushdown.Builder whitelist = Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.FULL_JOIN, Feature.EXISTS, Feature.UNION_ALL)
                .standardArithmetic(DataType.MAX_DECIMAL_DIGITS)
                .order(Family.TEMPORAL);
        whitelist.function("abs", Family.DECIMAL).as("ABS({0})");
        for (String field : List.of("year", "month", "day")) {
            whitelist.function(field, Family.TEMPORAL).as("EXTRACT(" + field.toUpperCase(Locale.ROOT) + " FROM {0})");
        }
        return whitelist.build();
    }
}
