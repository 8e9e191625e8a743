package dev.braid.remote;

import dev.braid.catalog.TableColumn;
import dev.braid.spi.Comparison;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Pushdown.Feature;
import dev.braid.spi.Syntax;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * The database that SQL is written for.
 *
 * @param local whether it is the engine's own, which has all of SQL
 * @param functions which scalar functions the session lets it run
 * @param utc whether the session reads instants as sources give them, so that a source can compute with them
 */
public record Target(Syntax syntax, Pushdown pushdown, boolean local, Predicate<String> functions, boolean utc) {
    void require(Feature feature) {
        if (!pushdown.has(feature)) {
            throw new NotPushable("the source's whitelist has no "
                    + feature.name().replace('_', ' ').toLowerCase(Locale.ROOT));
        }
    }

    void requireFunction(String name) {
        if (!functions.test(name)) {
            throw new NotPushable(name + " is a function, and enable_ext_func_pred_pushdown is off");
        }
    }

    void requireLocal(String what) {
        if (!local) {
            throw new NotPushable(what + " always run in Braid");
        }
    }

    Comparison comparison(TableColumn column) {
        return column.mapping().isInstant() && !utc
                ? Comparison.NONE
                : column.mapping().comparison();
    }
}
