package dev.braid.plan.optimize;

import dev.braid.catalog.Source;
import dev.braid.function.Functions;
import dev.braid.remote.NotPushable;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Renderer;
import dev.braid.remote.Target;
import dev.braid.remote.Trees;
import dev.braid.spi.Dialect;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the sources can run for one statement. The renderer is the judge: a step is pushable if it can be written. */
public final class Reach {
    private final boolean pushdown;
    private final boolean functions;
    private final boolean utc;
    private final IdentityHashMap<Relation, Optional<String>> refusals = new IdentityHashMap<>();

    /**
     * @param functions whether functions other than operators may be pushed
     * @param utc whether the session's time zone is UTC
     */
    public Reach(boolean pushdown, boolean functions, boolean utc) {
        this.pushdown = pushdown;
        this.functions = functions;
        this.utc = utc;
    }

    /** Whether sources get more than lists of columns. */
    public boolean isOn() {
        return pushdown;
    }

    public Renderer renderer(Source source) {
        Dialect dialect = source.dialect();
        return new Renderer(new Target(
                dialect.syntax(), dialect.pushdown(), false, name -> functions || Functions.isOperator(name), utc));
    }

    /** The source of a relation's first table. */
    public static Source source(Relation relation) {
        return Trees.scans(relation).get(0).table().source();
    }

    /** A text that is the same for two pushable relations only if they give the same rows. */
    String identity(Relation relation) {
        Source source = source(relation);
        return source.name() + "\n"
                + renderer(source)
                        .read(relation, source.dialect().types(), false, null)
                        .sql();
    }

    boolean pushable(Relation relation) {
        return refusal(relation).isEmpty();
    }

    /** Why no source can run the whole of a relation, if none can. */
    public Optional<String> refusal(Relation relation) {
        return refusals.computeIfAbsent(relation, this::judge);
    }

    /** Why a relation cannot be pushed, whatever its steps are, if that is so. */
    public Optional<String> refusalByTables(Relation relation) {
        List<Scan> scans = Trees.scans(relation);
        List<Source> sources =
                scans.stream().map(scan -> scan.table().source()).distinct().toList();
        if (relation instanceof Scan) {
            return Optional.empty();
        } else if (sources.size() != 1) {
            return Optional.of(
                    sources.isEmpty()
                            ? "it reads no source"
                            : "it reads " + sources.stream().map(Source::name).collect(Collectors.joining(" and ")));
        } else if (scans.stream().anyMatch(scan -> scan.table().query() != null)) {
            return Optional.of("a query that is passed through is sent as it is");
        }
        return pushdown ? Optional.empty() : Optional.of("enable_pushdown is off");
    }

    private Optional<String> judge(Relation relation) {
        Optional<String> refusal = refusalByTables(relation);
        if (refusal.isPresent() || relation instanceof Scan) {
            return refusal;
        }
        try {
            Source source = source(relation);
            renderer(source).read(relation, source.dialect().types(), false, null);
            return Optional.empty();
        } catch (NotPushable e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
