package dev.braid.doris.load;

import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Each load is visible at once. */
final class StreamingUpsert implements Delivery {
    private final LoadClient client;
    private final TableName table;
    private final AtomicLong visible = new AtomicLong();

    StreamingUpsert(LoadClient client, TableName table) {
        this.client = client;
        this.table = table;
    }

    @Override
    public void send(String label, Body body) {
        client.load(table, label, Map.of(), body).miscount().ifPresent(miscount -> {
            throw LoadClient.failure(ErrorCode.PARTIAL_WRITE, label, miscount + ". Those loaded stay in the table");
        });
        visible.addAndGet(body.rows());
    }

    @Override
    public BraidException explain(BraidException failure) {
        boolean unknown = failure.code() == ErrorCode.OUTCOME_UNKNOWN;
        BraidException own = unknown ? LoadClient.advised(failure) : failure;
        return visible.get() == 0
                ? own
                : new BraidException(
                        unknown ? own.code() : ErrorCode.PARTIAL_WRITE,
                        own.getMessage() + ". The table keeps " + visible + " rows of this write's other loads",
                        failure);
    }
}
