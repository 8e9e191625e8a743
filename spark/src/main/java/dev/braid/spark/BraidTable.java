package dev.braid.spark;

import dev.braid.catalog.Table;
import dev.braid.catalog.TableColumn;
import dev.braid.spi.WriteRequest;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A source's table, as Spark sees it. Two are equal if they have the same name and columns, so that caches find them. */
record BraidTable(DriverCatalog driver, TableReference reference, Table table) implements SupportsRead, SupportsWrite {
    @Override
    public String name() {
        return table.name();
    }

    @Override
    public Column[] columns() {
        return table.columns().stream().map(BraidTable::column).toArray(Column[]::new);
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ, TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new BraidScanBuilder(this);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        driver.catalog().requireWritable();
        return new BraidWrite.Builder(this, WriteRequest.Mode.APPEND);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BraidTable that && driver.equals(that.driver) && reference.equals(that.reference);
    }

    @Override
    public int hashCode() {
        return reference.hashCode();
    }

    @Override
    public String toString() {
        return name();
    }

    // A column that cannot be read is listed all the same, so that SELECT * fails and does not leave it out.
    private static Column column(TableColumn column) {
        return SparkTypes.isSupported(column)
                ? Column.create(column.name(), SparkTypes.of(column), column.nullable())
                : Column.create(
                        column.name(),
                        DataTypes.BinaryType,
                        true,
                        "UNSUPPORTED: " + column.source().declaredType(),
                        null);
    }
}
