package dev.braid.statement;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import java.util.List;
import java.util.stream.Stream;

/** Everyday statements of Doris and MySQL that Braid lacks, by their first words, and what to do in their place. */
final class ForeignStatements {
    static final String PASS_THROUGH = "To run the source's own SQL, use CALL EXECUTE_STMT('catalog', 'sql')";

    private record Refusal(List<String[]> heads, String advice) {
        Refusal(String heads, String advice) {
            this(Stream.of(heads.split(", ")).map(head -> head.split(" ")).toList(), advice);
        }
    }

    private static final List<Refusal> REFUSALS = List.of(
            new Refusal(
                    "BEGIN, START, COMMIT, ROLLBACK", "A transaction cannot span statements: each commits on its own"),
            new Refusal("TRUNCATE", "There is no TRUNCATE: DELETE FROM empties a table. " + PASS_THROUGH),
            new Refusal("ALTER TABLE, RENAME", "Braid cannot alter a table. " + PASS_THROUGH),
            new Refusal("REPLACE, MERGE, INSERT IGNORE", "Braid does not merge rows by their keys. " + PASS_THROUGH),
            new Refusal("GRANT, REVOKE, CREATE USER", "Privileges come from the rules file, etc/grants.sql"));

    private ForeignStatements() {}

    /** Fails if one of them comes next. */
    static void refuse(Cursor in) {
        for (Refusal refusal : REFUSALS) {
            if (refusal.heads().stream().anyMatch(in::sees)) {
                throw new BraidException(ErrorCode.NOT_SUPPORTED, refusal.advice());
            }
        }
    }
}
