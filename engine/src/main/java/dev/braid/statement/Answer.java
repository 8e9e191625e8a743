package dev.braid.statement;

import dev.braid.execution.BatchStream;
import dev.braid.execution.QueryPlan;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, which its task frees. Until the first of them arrive, a source can still show that the plan was
 * made with stale metadata; it is then made again, so the columns are known only from that moment.
 */
public final class Answer {
    private final Task task;
    private final Statement.Query query;
    private QueryPlan plan;
    private @Nullable BatchStream stream;

    Answer(Task task, Statement.Query query) {
        this.task = task;
        this.query = query;
        this.plan = task.attempt(() -> query.plan(task));
    }

    /** The columns as planned, which are final once {@link #next} has returned. */
    public List<Symbol> columns() {
        return plan.columns();
    }

    /** The next rows, or null at the end. */
    public @Nullable Batch next() {
        BatchStream started = stream;
        if (started != null) {
            return Task.<@Nullable Batch>guarded(started::next);
        }
        return task.<@Nullable Batch>attempt(this::start, () -> {
            plan = query.plan(task);
            return start();
        });
    }

    private @Nullable Batch start() {
        if (stream != null) {
            stream.close();
        }
        stream = task.run().query(plan);
        return stream.next();
    }
}
