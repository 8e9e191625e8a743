package dev.braid.plan;

import dev.braid.catalog.Source;
import dev.braid.catalog.Table;
import dev.braid.execution.Fragment;
import dev.braid.execution.QueryPlan;
import dev.braid.function.LocalDialect;
import dev.braid.plan.Planner.Planned;
import dev.braid.plan.keys.KeyPassing;
import dev.braid.plan.keys.Links;
import dev.braid.plan.optimize.Bounds;
import dev.braid.plan.optimize.Estimates;
import dev.braid.plan.optimize.LocalJoinOrder;
import dev.braid.plan.optimize.Optimizer;
import dev.braid.plan.optimize.Placement;
import dev.braid.plan.optimize.Placement.Cut;
import dev.braid.plan.optimize.Reach;
import dev.braid.remote.NotPushable;
import dev.braid.remote.Relation;
import dev.braid.remote.Relation.Feed;
import dev.braid.remote.Relation.Filter;
import dev.braid.remote.Relation.Project;
import dev.braid.remote.Relation.Scan;
import dev.braid.remote.Renderer;
import dev.braid.remote.Target;
import dev.braid.remote.Trees;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.Split;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the plan for one simplified tree. */
final class QueryPlanning {
    private final Reach reach;
    private final Estimates estimates = new Estimates();

    QueryPlanning(Reach reach) {
        this.reach = reach;
    }

    Planned plan(Relation query) {
        List<Batch> rows = ConstantRows.of(query);
        if (rows != null) {
            return new Explanation(
                    new QueryPlan.Constant(query.outputs(), rows),
                    Cut.plain(new Relation.Rows(query.outputs(), rows), List.of()),
                    Links.NONE);
        }
        Fragment direct = direct(query);
        if (direct != null) {
            return new Explanation(
                    new QueryPlan.Remote(query.outputs(), direct),
                    Cut.plain(new Feed(0, query.outputs()), List.of(query)),
                    Links.NONE);
        }
        Cut cut = Placement.cut(Optimizer.fit(query, reach, estimates), reach, estimates);
        List<Fragment> fragments = new ArrayList<>();
        cut.fragments()
                .forEach(relation -> fragments.add(fragment(fragments.size(), relation, estimates.rows(relation))));
        if (isOnlyRead(cut.local())) {
            return new Explanation(new QueryPlan.Remote(query.outputs(), fragments.get(0)), cut, Links.NONE);
        }
        Links links =
                reach.isOn() ? Links.in(cut, id -> !fragments.get(id).request().verbatim()) : Links.NONE;
        QueryPlan plan = new QueryPlan.Local(
                query.outputs(),
                fragments,
                localSql(reach.isOn() ? LocalJoinOrder.of(cut, estimates) : cut.local()),
                () -> new KeyPassing(cut.fragments(), fragments, links, estimates, this::fragment));
        return new Explanation(plan, cut, links);
    }

    /** A query for a few rows of one table needs no estimate, and is rendered only once. */
    private @Nullable Fragment direct(Relation query) {
        if (!Bounds.isSmall(query)
                || Trees.scans(query).size() != 1
                || reach.refusalByTables(query).isPresent()) {
            return null;
        }
        try {
            return fragment(0, query, 1);
        } catch (NotPushable e) {
            return null;
        }
    }

    private static boolean isOnlyRead(Relation local) {
        return local instanceof Feed
                || (local instanceof Project project
                        && project.input() instanceof Feed feed
                        && project.expressions().equals(feed.outputs()));
    }

    private Fragment fragment(int id, Relation relation, double rows) {
        List<Table> tables = Trees.scans(relation).stream().map(Scan::table).toList();
        Source source = tables.get(0).source();
        Renderer renderer = reach.renderer(source);
        boolean small = Bounds.isSmall(relation);
        Function<Split, ReadRequest> splitter =
                split -> renderer.read(relation, source.dialect().types(), false, split);
        ReadRequest whole = renderer.read(relation, source.dialect().types(), small, null);
        return new Fragment(
                id,
                source,
                tables,
                whole,
                rows,
                Bounds.comparesValues(relation),
                !small && readsRowByRow(relation) ? splitter : null);
    }

    private static boolean readsRowByRow(Relation relation) {
        return (relation instanceof Project || relation instanceof Filter)
                ? readsRowByRow(relation.inputs().get(0))
                : relation instanceof Scan scan && scan.table().query() == null;
    }

    private static String localSql(Relation local) {
        try {
            return new Renderer(new Target(LocalDialect.SYNTAX, LocalDialect.PUSHDOWN, true, name -> true, true))
                    .query(local);
        } catch (NotPushable e) {
            throw new BraidException(ErrorCode.NOT_SUPPORTED, "Braid cannot compute this query: " + e.getMessage());
        }
    }
}
