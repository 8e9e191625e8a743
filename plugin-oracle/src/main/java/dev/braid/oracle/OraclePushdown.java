package dev.braid.oracle;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.Locale;

/** What Oracle computes exactly as Braid does. No function here can give an empty string, which would be NULL there. */
final class OraclePushdown {
    private OraclePushdown() {}

    static Pushdown of(OracleServer server) {
        Pushdown.Builder whitelist = Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.FULL_JOIN, Feature.EXISTS, Feature.UNION_ALL)
                .standardArithmetic(DataType.MAX_DECIMAL_DIGITS)
                .order(Family.DATETIME);
        whitelist
                .function("coalesce", Family.ANY, Family.ANY)
                .when(call -> call.constant(1) != null && !call.type().isTemporal())
                .as("NVL({0}, {1})");
        whitelist.function("abs", Family.DECIMAL).as("ABS({0})");
        for (String field : List.of("year", "month", "day")) {
            whitelist.function(field, Family.DATETIME).as("EXTRACT(" + field.toUpperCase(Locale.ROOT) + " FROM {0})");
        }
        if (server.isUtf8()) {
            // Literals alone compare with padding. TO_CHAR makes them VARCHAR2, which does not.
            whitelist.compare(Family.TEXT, "TO_CHAR({0})", "TO_CHAR({0})");
            whitelist.function("min", Family.TEXT).as("MIN(TO_CHAR({0}))");
            whitelist.function("max", Family.TEXT).as("MAX(TO_CHAR({0}))");
            whitelist
                    .function("cast", Family.TEXT)
                    .returning(Family.TEXT)
                    .when(Invocation::isWidening)
                    .as("{0}");
            whitelist.function("char_length", Family.TEXT).as("LENGTH({0})");
            whitelist
                    .function("like", Family.TEXT, Family.TEXT)
                    .when(call -> call.constant(1) instanceof String pattern && pattern.indexOf('\\') < 0)
                    .as("{0} LIKE {1}");
        }
        return whitelist.build();
    }
}
