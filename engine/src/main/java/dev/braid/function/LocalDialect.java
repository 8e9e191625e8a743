package dev.braid.function;

import dev.braid.spi.Family;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Syntax;
import dev.braid.spi.Template;
import dev.braid.spi.data.BraidException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** DuckDB as a dialect that can compute everything, each value in the type that {@link Syntax#castType} names. */
public final class LocalDialect {
    public static final Syntax SYNTAX = new LocalSyntax();
    public static final Pushdown PUSHDOWN = pushdown();

    private LocalDialect() {}

    /** Adds what this dialect's SQL needs to a DuckDB database. It serves all connections to that database. */
    public static void install(Connection duckdb) throws SQLException {
        JavaBridge.install(duckdb);
    }

    /** The failure that an error of DuckDB's stands for, if a function or a cast raised it. */
    public static Optional<BraidException> failure(SQLException error) {
        return LocalErrors.decode(error);
    }

    private static Pushdown pushdown() {
        Pushdown.Builder all =
                Pushdown.builder().features(Pushdown.Feature.values()).compare(Family.ANY);
        for (String name : Section.all()
                .filter(Definition::isComputed)
                .map(Definition::name)
                .distinct()
                .toList()) {
            Template template = call -> LocalForm.render(name, call);
            all.function(name)
                    .as(template)
                    .function(name, Family.ANY)
                    .variadic()
                    .as(template);
        }
        return all.build();
    }
}
