package dev.braid.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** The types that neither PostgreSQL nor MySQL has, and what a query's result cannot show. */
class SparkVectorTest {
    @Test
    void textPointsIntoTheVectorsOwnBytes() {
        ColumnVector values = vector(DataType.STRING, "one", "two");
        UTF8String second = shown(values).getUTF8String(1);
        assertThat(second.toString()).isEqualTo("two");
        assertThat(second.getBaseObject()).isSameAs(values.bytes());
    }

    @Test
    void nanosecondsAreSpelledOut() {
        SparkVector times = shown(vector(DataType.datetime(9), "2024-01-01 00:00:00.123456789"));
        assertThat(times.dataType()).isEqualTo(DataTypes.StringType);
        assertThat(times.getUTF8String(0).toString()).isEqualTo("2024-01-01 00:00:00.123456789");
    }

    @Test
    void anIntegerOf39DigitsIsAnError() {
        SparkVector numbers = shown(vector(DataType.LARGEINT, "9".repeat(38), "1" + "0".repeat(38)));
        assertThat(numbers.getDecimal(0, 38, 0).toString()).isEqualTo("9".repeat(38));
        assertThatThrownBy(() -> numbers.getDecimal(1, 38, 0)).hasMessageContainingAll("Column c", "more digits");
    }

    private static ColumnVector vector(DataType type, String... values) {
        ColumnVector vector = new ColumnVector(type, 0);
        Stream.of(values).forEach(vector::append);
        return vector;
    }

    private static SparkVector shown(ColumnVector values) {
        return new SparkVector("c", SparkTypes.of(values.type(), false), values);
    }
}
