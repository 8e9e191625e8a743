package dev.braid.sqlserver;

import dev.braid.spi.Family;
import dev.braid.spi.Invocation;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.Locale;

/** What SQL Server computes exactly as Braid does. It has no order of text by code point, so Braid sorts text. */
final class SqlServerPushdown {
    static final Pushdown WHITELIST = whitelist();

    private SqlServerPushdown() {}

    private static Pushdown whitelist() {
        Pushdown.Builder whitelist = Pushdown.standard()
                .features(Feature.CONDITIONALS, Feature.JOIN, Feature.FULL_JOIN, Feature.EXISTS, Feature.UNION_ALL)
                .standardArithmetic(DataType.MAX_DECIMAL_DIGITS)
                .order(Family.TEMPORAL)
                .compare(Family.BOOLEAN)
                // The last character makes trailing spaces count.
                .compare(Family.TEXT, "CAST({0} AS nvarchar(max)) COLLATE " + SqlServerSyntax.BINARY + " + N'.'", null);
        whitelist.function("count").as("COUNT_BIG(*)");
        whitelist.function("count", Family.ANY).as("COUNT_BIG({distinct}{0})");
        whitelist
                .function("cast", Family.TEXT)
                .returning(Family.TEXT)
                .when(Invocation::isWidening)
                .as("{0}");
        whitelist
                .function("cast", Family.TEMPORAL)
                .returning(Family.DATETIME)
                .when(Invocation::isWidening)
                .as("CAST({0} AS {type})");
        whitelist.function("abs", Family.DECIMAL).as("ABS({0})");
        for (String field : List.of("year", "month", "day")) {
            whitelist.function(field, Family.TEMPORAL).as(field.toUpperCase(Locale.ROOT) + "({0})");
        }
        return whitelist.build();
    }
}
