package dev.braid.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The buffer writes whole words, so each case starts at a random distance from the end of its array. */
class TextBufferTest {
    private static final int CASES = 5000;

    private final Random random = new Random(1);

    @Test
    void numbersOfEveryLengthAndScaleReadAsBigDecimalSpellsThem() {
        LongStream edges = IntStream.rangeClosed(0, 18)
                .mapToLong(TextBuffer::powerOfTen)
                .flatMap(power -> LongStream.of(power - 1, power, -power, Long.highestOneBit(power)));
        LongStream any = random.longs(500).map(value -> value >> random.nextInt(Long.SIZE));
        LongStream.concat(LongStream.concat(edges, any), LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE))
                .forEach(unscaled -> IntStream.rangeClosed(0, 19).forEach(scale -> {
                    BigDecimal number = BigDecimal.valueOf(unscaled, scale);
                    assertShows(DataType.decimal(38, scale), number, number.toPlainString());
                }));
    }

    @Test
    void datesAndTimesReadAsTheIsoCalendarSpellsThem() {
        for (int i = 0; i < CASES; i++) {
            int digits = i % 10;
            LocalDate date = LocalDate.ofEpochDay(random.nextInt(-1_000_000, 4_000_000));
            long unit = TextBuffer.powerOfTen(9 - digits);
            LocalDateTime time = date.atStartOfDay().plusNanos(random.nextLong(86_400_000_000_000L) / unit * unit);
            String day = date.toString().replace("+", "");
            String pattern = " HH:mm:ss" + (digits == 0 ? "" : "." + "S".repeat(digits));

            assertShows(DataType.DATE, date, day);
            assertShows(
                    DataType.datetime(digits),
                    time,
                    day + time.format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT)));
        }
    }

    @Test
    void onlyTheChosenCharactersAreEscapedWhereverTheyStand() {
        Map<Character, String> spellings = Map.of('"', "\"\"", '\\', "", '\0', "<a zero>", '\n', "\\n");
        Escapes escapes = Escapes.of(spellings);
        String alphabet = "\0\1\n\37 !\"#[\\]abcdefghijklmnop\177\u00A2\u071C\u20AC";
        for (int i = 0; i < CASES; i++) {
            String text = random.ints(random.nextInt(40), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            byte[] source = ("\"" + text + "\"".repeat(i % 10)).getBytes(UTF_8);
            int end = source.length - i % 10;

            assertAppends(
                    out -> out.append(source, 1, end, escapes),
                    text.chars()
                            .mapToObj(next -> spellings.getOrDefault((char) next, Character.toString(next)))
                            .collect(Collectors.joining()));
        }
    }

    @Test
    void jsonEscapesEveryControlCharacter() {
        ColumnVector text = vector(DataType.STRING, "\0\b\t\n\r\37\"\\/");

        assertAppends(out -> out.appendJson(text, 0), "\"\\u0000\\u0008\\t\\n\\r\\u001f\\\"\\\\/\"");
    }

    @Test
    void aCharacterThatTheScanWouldPassOverCannotBeGivenAnEscape() {
        assertThatIllegalArgumentException().isThrownBy(() -> Escapes.of(Map.of('\'', "''")));
    }

    @Test
    void anotherBufferOfAnyLengthIsAppendedWhole() {
        for (int i = 0; i < CASES; i++) {
            String text = "abcdefghijklmnopqrstuvwxyz0123456789".substring(i % 37);

            assertAppends(out -> out.append(new TextBuffer(0).append(text)), text);
        }
    }

    private void assertShows(DataType type, Object value, String expected) {
        assertAppends(out -> out.append(vector(type, value), 0), expected);
    }

    private void assertAppends(Consumer<TextBuffer> append, String expected) {
        byte[] before = new byte[random.nextInt(65)];
        Arrays.fill(before, (byte) '_');
        TextBuffer out = new TextBuffer(64).append(before, 0, before.length);
        append.accept(out);
        assertThat(out).hasToString("_".repeat(before.length) + expected);
    }

    private static ColumnVector vector(DataType type, Object value) {
        ColumnVector vector = new ColumnVector(type, 1);
        vector.append(value);
        return vector;
    }
}
