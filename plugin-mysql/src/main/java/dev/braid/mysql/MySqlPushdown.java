package dev.braid.mysql;

import static dev.braid.spi.Family.BOOLEAN;
import static dev.braid.spi.Family.DOUBLE;
import static dev.braid.spi.Family.EXACT_NUMBER;
import static dev.braid.spi.Family.FLOAT;
import static dev.braid.spi.Family.TEMPORAL;

import dev.braid.spi.Family;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import java.util.List;

/** What MySQL computes exactly as Braid does. */
final class MySqlPushdown {
    private MySqlPushdown() {}

    static Pushdown of(MySqlServer server) {
        Pushdown.Builder whitelist = Pushdown.standard()
                .joinsByLookup()
                .stopsAtNull("({0} <=> NULL) < 2")
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.EXISTS, Feature.UNION_ALL);
        whitelist.compare(BOOLEAN, TEMPORAL);
        for (Family family : List.of(BOOLEAN, FLOAT, DOUBLE, TEMPORAL)) {
            whitelist.function("min", family).as("MIN({0})");
            whitelist.function("max", family).as("MAX({0})");
        }
        if (!server.splitsZero()) {
            whitelist.compare(FLOAT, DOUBLE);
        }
        for (Family family : List.of(EXACT_NUMBER, DOUBLE)) {
            whitelist.function("least", family, family).variadic().as("LEAST({*})");
            whitelist.function("greatest", family, family).variadic().as("GREATEST({*})");
        }
        whitelist.function("xor", BOOLEAN, BOOLEAN).as("{0} XOR {1}");
        whitelist.function("bool_and", BOOLEAN).as("MIN({0})");
        whitelist.function("bool_or", BOOLEAN).as("MAX({0})");
        whitelist.function("count_if", BOOLEAN).as("COUNT({distinct}NULLIF({0}, 0))");
        MySqlArithmetic.addTo(whitelist);
        MySqlTextFunctions.addTo(whitelist);
        MySqlDateFunctions.addTo(whitelist);
        return whitelist.build();
    }
}
