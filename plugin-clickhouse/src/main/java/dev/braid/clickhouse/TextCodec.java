package dev.braid.clickhouse;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A type that is an integer on the wire and text in Braid.
 *
 * @param parse throws {@link IllegalArgumentException} or {@link ArithmeticException} for text of another form
 */
record TextCodec(int width, boolean signed, Function<BigInteger, String> print, Function<String, BigInteger> parse)
        implements Codec {
    private static final Pattern LABEL = Pattern.compile("'((?:[^'\\\\]++|\\\\.)*+)' = (-?\\d+)", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d*)?");

    /** The codec for a type, or null if it is not such a type. */
    static @Nullable TextCodec of(ColumnType type) {
        return switch (type.name()) {
            case "Enum8", "Enum16" -> labels(type);
            case "UUID" -> new TextCodec(16, false, TextCodec::printUuid, TextCodec::parseUuid);
            case "IPv4" ->
                new TextCodec(4, false, address -> Addresses.printV4(address.intValue()), Addresses::parseV4);
            case "IPv6" -> new TextCodec(16, false, Addresses::printV6, Addresses::parseV6);
            default -> type.numberWidth() > Long.BYTES ? number(type) : null;
        };
    }

    /** The text that is read back after some text is written, or null if the type does not take it. */
    @Nullable
    String canonical(String text) {
        try {
            BigInteger value = parse.apply(text);
            boolean fits = signed
                    ? value.bitLength() < width * Byte.SIZE
                    : value.signum() >= 0 && value.bitLength() <= width * Byte.SIZE;
            return fits ? print.apply(value) : null;
        } catch (IllegalArgumentException | ArithmeticException e) {
            return null;
        }
    }

    @Override
    public void read(Response in, ColumnVector target) throws SQLException {
        int at = in.take(width);
        target.appendString(print.apply(NumberCodec.integer(in.bytes(), at, width, signed)));
    }

    @Override
    public void write(ColumnVector values, int row, RowBuffer out) {
        BigInteger value = parse.apply(values.getString(row));
        for (int done = 0; done < width; done += Long.BYTES) {
            out.integer(value.shiftRight(done * Byte.SIZE).longValue(), Math.min(width, Long.BYTES));
        }
    }

    static <T> T require(@Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    private static TextCodec number(ColumnType type) {
        int scale = type.scale();
        int digits = type.name().equals("Decimal") ? type.number(0) : Integer.MAX_VALUE;
        return new TextCodec(
                type.numberWidth(), type.isSigned(), value -> new BigDecimal(value, scale).toPlainString(), text -> {
                    BigDecimal number =
                            new BigDecimal(require(NUMBER.matcher(text).matches() ? text : null)).setScale(scale);
                    return require(number.precision() <= digits ? number.unscaledValue() : null);
                });
    }

    private static TextCodec labels(ColumnType type) {
        Map<BigInteger, String> labels = new HashMap<>();
        Map<String, BigInteger> numbers = new HashMap<>();
        LABEL.matcher(type.arguments()).results().forEach(item -> {
            String label = ESCAPE.matcher(item.group(1))
                    .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group(1))));
            labels.put(new BigInteger(item.group(2)), label);
            numbers.put(label, new BigInteger(item.group(2)));
        });
        int width = type.name().equals("Enum8") ? 1 : 2;
        return new TextCodec(width, true, number -> label(labels, number), label -> require(numbers.get(label)));
    }

    private static String label(Map<BigInteger, String> labels, BigInteger number) {
        String label = labels.get(number);
        if (label == null) {
            throw new BraidException(ErrorCode.INVALID_VALUE, number + " is not a value of its Enum");
        }
        return label;
    }

    private static String unescaped(String letter) {
        return "0bfnrt".contains(letter) ? ("\\" + letter).translateEscapes() : letter;
    }

    // A UUID is two longs, of which the high one comes first.
    private static String printUuid(BigInteger value) {
        return new UUID(value.longValue(), value.shiftRight(Long.SIZE).longValue()).toString();
    }

    private static BigInteger parseUuid(String text) {
        String digits = require(UUID_FORM.matcher(text).matches() ? text : null).replace("-", "");
        return new BigInteger(digits.substring(16) + digits.substring(0, 16), 16);
    }
}
