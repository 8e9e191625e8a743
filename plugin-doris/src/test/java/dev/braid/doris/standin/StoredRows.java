package dev.braid.doris.standin;

import java.util.ArrayList;
import java.util.List;

/** Some rows. Past a number, only their count and the sum of their hashes are kept. */
public final class StoredRows {
    private static final int MAX_KEPT = 10_000;

    final List<List<String>> kept = new ArrayList<>();
    private long count;
    private long digest;

    public void add(List<String> row) {
        long hash = 0;
        for (String value : row) {
            hash = Long.rotateLeft((hash + value.hashCode()) * 0x9E3779B97F4A7C15L, 29);
        }
        digest += hash;
        if (count++ < MAX_KEPT) {
            kept.add(row);
        }
    }

    void addAll(StoredRows other) {
        other.kept.stream().limit(Math.max(0, MAX_KEPT - kept.size())).forEach(kept::add);
        count += other.count;
        digest += other.digest;
    }

    /** The same for the same rows in any order. */
    public String summary() {
        return count + " rows, digest " + digest;
    }
}
