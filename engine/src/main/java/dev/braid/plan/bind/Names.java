package dev.braid.plan.bind;

import dev.braid.function.Environment;
import dev.braid.remote.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names and markers in a statement stand for. */
public interface Names {
    /**
     * The table with a name of one to three parts, once the user's right to read it is checked: a {@link Relation.Scan}
     * of all its columns or, for a system table, {@link Relation.Rows}. Each call gives new symbols.
     */
    Relation table(List<String> name);

    /** The same for a query that is passed through to a catalog. */
    Relation query(String catalog, String sql);

    /** The value of {@code @@name}. */
    @Nullable
    Object variable(String name);

    /** The value for each {@code ?}. */
    List<@Nullable Object> parameters();

    Environment environment();
}
