package dev.braid.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WireReaderTest {
    private final Random random = new Random(1);

    @Test
    void readsEveryDate() {
        for (LocalDate date = LocalDate.of(0, 1, 1);
                date.getYear() <= 9999;
                date = date.plusDays(1 + random.nextInt(20))) {
            assertThat(read(date.toString(), DataType.DATE)).isEqualTo(date);
        }
    }

    @Test
    void readsTimesOfEachPrecision() {
        for (int i = 0; i < 5000; i++) {
            DataType type = DataType.datetime(random.nextInt(7));
            LocalDateTime time = LocalDateTime.of(1900, 1, 1, 0, 0)
                    .plusSeconds(random.nextLong(1L << 33))
                    .plusNanos(BigDecimal.valueOf(random.nextInt(1_000_000), 6 - type.precision())
                                    .toBigInteger()
                                    .longValue()
                            * (long) Math.pow(10, 9 - type.precision()));
            assertThat(read(Values.toText(time, type), DataType.datetime(6))).isEqualTo(time);
        }
    }

    @Test
    void readsDecimalsOfEverySize() {
        for (int i = 0; i < 20_000; i++) {
            int scale = random.nextInt(31);
            BigDecimal number = new BigDecimal(new BigInteger(random.nextInt(127), random), scale)
                    .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1));
            DataType type = DataType.decimal(Math.max(number.precision(), scale), scale);
            assertThat(read(number.toPlainString(), type)).isEqualTo(number);
        }
    }

    @Test
    void readsDoublesAsJavaDoes() {
        for (int i = 0; i < 20_000; i++) {
            String text =
                    new BigDecimal(new BigInteger(random.nextInt(60), random), random.nextInt(20)).toPlainString();
            assertThat(read("-" + text, DataType.DOUBLE)).isEqualTo(-Double.parseDouble(text));
        }
        assertThat(read("1e-320", DataType.DOUBLE)).isEqualTo(1e-320);
    }

    @Test
    void refusesWhatTheTypeCannotHold() {
        Map<String, DataType> misfits = Map.of(
                "128", DataType.TINYINT,
                "9223372036854775808", DataType.BIGINT,
                "1.5", DataType.INT,
                "100.0", DataType.decimal(3, 1),
                "0.123456789", DataType.FLOAT,
                "2023-02-29", DataType.DATE,
                "2023-02-28 00:00:01", DataType.DATE,
                "2023-02-28 00:00:00.5", DataType.datetime(0),
                "", DataType.INT);

        misfits.forEach(
                (text, type) -> assertThatThrownBy(() -> read(text, type), text).isInstanceOf(BraidException.class));
    }

    private static Object read(String text, DataType type) {
        byte[] bytes = ("9" + text + "9").getBytes(UTF_8);
        ColumnVector vector = new ColumnVector(type, 1);
        WireReader.of(type).decode(bytes, 1, bytes.length - 1, vector);
        return vector.get(0);
    }
}
