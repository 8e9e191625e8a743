package dev.braid.spi.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatTextTest {
    @ParameterizedTest
    @CsvSource({"2147483648, 2147483600", "-2.1474836e+09, -2147483600", "0.1, 0.1", "3.4028235e38, 3.4028235e+38"})
    void aFloatPrintsAsTheNearestOfItsShortestSpellings(String given, String printed) {
        assertThat(Values.toText(Values.convert(given, DataType.FLOAT), DataType.FLOAT))
                .isEqualTo(printed);
    }
}
