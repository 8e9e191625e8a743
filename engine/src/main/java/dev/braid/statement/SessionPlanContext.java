package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.execution.QueryPlan;
import dev.braid.function.Environment;
import dev.braid.plan.PlanContext;
import dev.braid.remote.Relation;
import dev.braid.spi.data.Batch;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the planner asks of a running statement. */
record SessionPlanContext(Task task, List<@Nullable Object> parameters) implements PlanContext {
    @Override
    public Relation table(List<String> parts) {
        Name name = new Name(parts);
        Resolver resolver = task.resolver();
        Database database = resolver.databaseOf(name);
        if (database.isSystem()) {
            return new InformationSchema(resolver, database.catalog()).table(name.last());
        }
        return Relation.Scan.of(resolver.table(database, name.last(), Privilege.SELECT));
    }

    @Override
    public Relation query(String catalog, String sql) {
        return Relation.Scan.of(task.resolver().passedThrough(catalog, sql));
    }

    @Override
    public Object variable(String name) {
        Object value = task.session().get(Variable.named(name));
        return value instanceof ZoneId zone ? zone.getId() : value;
    }

    @Override
    public Environment environment() {
        SessionState session = task.session();
        return new Environment(session.zone(), task.startedAt(), session.user(), session.catalog(), session.database());
    }

    @Override
    public Batch evaluate(QueryPlan plan) {
        return task.onlyRow(plan);
    }

    @Override
    public boolean pushdown() {
        return task.session().isOn(Variable.ENABLE_PUSHDOWN);
    }

    @Override
    public boolean functionPushdown() {
        return task.session().isOn(Variable.ENABLE_EXT_FUNC_PRED_PUSHDOWN);
    }
}
