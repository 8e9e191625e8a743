package dev.braid.doris.load;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;

/** When the loads of a write become visible. Only {@link #send} and {@link #cancel} are called by several threads. */
sealed interface Delivery permits StreamingUpsert, BatchUpsert, BatchReplace {
    /** Prepares the target, before the first load. */
    default void begin() throws SQLException {}

    /** Loads a body, or throws. */
    void send(String label, Body body);

    /** Makes all that was sent visible. */
    default void publish() throws SQLException {}

    /** Takes back what is not visible yet. */
    default void abandon() throws SQLException {}

    /** Breaks off {@link #begin} or {@link #publish}. */
    default void cancel() throws SQLException {}

    /** Says what a failed load means for the table. For a load that was not to be visible yet, it means nothing. */
    default BraidException explain(BraidException failure) {
        ErrorCode code = failure.code() == ErrorCode.OUTCOME_UNKNOWN ? ErrorCode.SOURCE_ERROR : failure.code();
        return new BraidException(code, failure.getMessage() + ". The table's rows are unchanged", failure);
    }
}
