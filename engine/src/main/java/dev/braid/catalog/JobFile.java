package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.Map;

/**
 * A job file: {@code {"job": {"reader": {"query": ".."}, "writer": {..}}}}. Other members are let pass.
 *
 * @param writer the members of the writer block, which only a plugin understands
 */
public record JobFile(String query, Map<String, String> writer) {
    public static JobFile parse(String text) {
        try {
            Json job = Json.parse(text.replaceFirst("^\uFEFF", "")).get("job");
            Map<String, String> writer = job.get("writer").fields(Json::spelled);
            writer.entrySet()
                    .removeIf(member -> job.get("writer").get(member.getKey()).value() == null);
            Binding.require(
                    job.get("reader").get("query").value() != null, "job.reader must be {\"query\": \"SELECT ..\"}");
            Binding.require(!writer.isEmpty(), "it has no job.writer");
            return new JobFile(job.get("reader").get("query").text(), writer);
        } catch (IllegalArgumentException e) {
            throw new BraidException(ErrorCode.INVALID_STATEMENT, "Invalid job: " + e.getMessage());
        }
    }

    /** Leaves out the writer, which may hold secrets. */
    @Override
    public String toString() {
        return "JobFile";
    }
}
