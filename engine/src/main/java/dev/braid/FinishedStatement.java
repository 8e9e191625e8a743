package dev.braid;

import dev.braid.spi.data.BraidException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a {@linkplain BraidBuilder#listener listener} learns of a statement or table writer that has ended.
 *
 * @param sql its text, with {@linkplain Script#mask secrets masked}, and cut short past 100,000 characters
 * @param elapsed the time from its start until its last row was read, it failed or it was closed
 * @param rowsReturned the rows that it handed to the caller
 * @param failure why it failed, or null if it did not
 */
public record FinishedStatement(
        String user,
        String sql,
        Duration elapsed,
        Progress progress,
        long rowsReturned,
        @Nullable BraidException failure) {}
