package dev.braid.doris.load;

import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Two-phase commit: every load is pre-committed before any is committed. */
final class BatchUpsert implements Delivery {
    private final LoadClient client;
    private final TableName table;
    /** The transactions that may be open, by label. A later update of a key is in a later one. */
    private final Map<String, Long> open = Collections.synchronizedMap(new LinkedHashMap<>());

    BatchUpsert(LoadClient client, TableName table) {
        this.client = client;
        this.table = table;
    }

    @Override
    public void send(String label, Body body) {
        LoadClient.Loaded loaded;
        try {
            loaded = client.load(table, label, Map.of("two_phase_commit", "true"), body);
        } catch (BraidException e) {
            if (e.code() == ErrorCode.OUTCOME_UNKNOWN) {
                open.put(label, LoadClient.NO_TRANSACTION);
            }
            throw e;
        }
        open.put(label, loaded.transaction());
        loaded.miscount().ifPresent(miscount -> {
            throw LoadClient.failure(ErrorCode.SOURCE_ERROR, label, miscount);
        });
    }

    @Override
    public void publish() {
        List<String> labels = List.copyOf(open.keySet());
        for (int i = 0; i < labels.size(); i++) {
            try {
                client.commit(labels.get(i), open.remove(labels.get(i)));
            } catch (BraidException e) {
                boolean unknown = e.code() == ErrorCode.OUTCOME_UNKNOWN;
                BraidException failure = unknown ? LoadClient.advised(e) : e;
                throw i == 0
                        ? failure
                        : new BraidException(
                                unknown ? e.code() : ErrorCode.PARTIAL_WRITE,
                                failure.getMessage() + ". The table keeps the rows of "
                                        + String.join(", ", labels.subList(0, i)),
                                e);
            }
        }
    }

    @Override
    public void abandon() {
        Map.copyOf(open).forEach(client::abort);
    }
}
