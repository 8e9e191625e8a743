package dev.braid.statement;

import dev.braid.catalog.JobFile;
import dev.braid.spi.WriteJob;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Map;

/** A job file's query, inserted into a catalog that a plugin describes and that only this statement sees. */
public final class RunJob implements Statement.Command {
    /** No stored catalog can have this name, so only ADMIN on everything covers it. */
    private static final String CATALOG = "(job)";

    private final String json;

    public RunJob(String json) {
        this.json = json;
    }

    @Override
    public long execute(Task task) {
        JobFile file = JobFile.parse(json);
        Parsed query = Parsed.of(file.query(), task.settings());
        if (!(query.statement() instanceof Select select) || query.parameterCount() > 0) {
            throw new BraidException(
                    ErrorCode.INVALID_STATEMENT, "Invalid job: job.reader's query must be a SELECT, with no ?");
        }
        WriteJob job = task.administer(CATALOG).job(file.writer());
        task.addCatalog(CATALOG, job.catalog());
        Name table =
                new Name(List.of(CATALOG, job.table().database(), job.table().table()));
        WriteTarget target =
                new WriteTarget(table, List.of(), new ColumnList(job.columns()), new PropertyList(Map.of()));
        return new Insert(job.overwrite(), target, false, select.query().tokens()).execute(task);
    }
}
