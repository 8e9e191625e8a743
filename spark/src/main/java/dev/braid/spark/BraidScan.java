package dev.braid.spark;

import dev.braid.spi.ReadRequest;
import dev.braid.spi.Split;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A planned read. Two are equal if they send the same query, so that Spark runs it once where it can. */
final class BraidScan implements SupportsReportStatistics, org.apache.spark.sql.connector.read.Batch {
    private final BraidTable table;
    private final StructType schema;
    private final Function<@Nullable Split, ReadRequest> requests;
    private final ReadRequest whole;
    private final boolean splittable;
    private final long limit;

    /**
     * @param requests gives the request for a split, or with null for the whole table
     * @param limit the most rows that it can give, or negative if that is unknown
     */
    BraidScan(
            BraidTable table,
            StructType schema,
            Function<@Nullable Split, ReadRequest> requests,
            boolean splittable,
            long limit) {
        this.table = table;
        this.schema = schema;
        this.requests = requests;
        this.whole = requests.apply(null);
        this.splittable = splittable;
        this.limit = limit;
    }

    @Override
    public StructType readSchema() {
        return schema;
    }

    @Override
    public String description() {
        return "Braid QUERY: " + whole.sql();
    }

    // Said here, so that Spark does not plan the partitions merely to ask.
    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public Statistics estimateStatistics() {
        double estimate = limit >= 0
                ? limit
                : table.driver().catalog().statistics(table.table()).rows();
        // Sources also say 0 of a table that they have not yet looked at, which Spark would then broadcast.
        return new Estimate(
                estimate > 0 ? OptionalLong.of((long) estimate) : OptionalLong.empty(),
                schema.defaultSize() + Long.BYTES);
    }

    @Override
    public org.apache.spark.sql.connector.read.Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        List<Split> splits = splittable ? table.driver().split(table.table().remote()) : List.of();
        List<ReadRequest> parts = splits.isEmpty()
                ? List.of(whole)
                : splits.stream().map(requests).toList();
        String id = UUID.randomUUID().toString();
        return IntStream.range(0, parts.size())
                .mapToObj(i -> ReadPart.of(parts.get(i), id, i, parts.size()))
                .toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new BatchReader.Factory(table.driver().shipment(), table.reference(), schema);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BraidScan that
                && table.equals(that.table)
                && schema.equals(that.schema)
                && whole.sql().equals(that.whole.sql());
    }

    @Override
    public int hashCode() {
        return whole.sql().hashCode();
    }

    private record Estimate(OptionalLong numRows, long rowBytes) implements Statistics {
        @Override
        public OptionalLong sizeInBytes() {
            return numRows.stream()
                    .map(rows -> (long) ((double) rows * rowBytes))
                    .findFirst();
        }
    }
}
