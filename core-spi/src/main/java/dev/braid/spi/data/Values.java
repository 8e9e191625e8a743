package dev.braid.spi.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Single values as Java objects: their types, their text, and conversion that never loses anything. */
public final class Values {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,4})?");
    private static final Pattern DATETIME = Pattern.compile(
            "([+-]?\\d{4,6})-(\\d\\d?)-(\\d\\d?)(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)?)?");
    private static final int MAX_YEAR = 290_000;
    private static final int SHOWN_CHARACTERS = 60;

    private Values() {}

    /**
     * The value as the Java class of the type's {@link Kind}. Text is parsed, and {@code byte[]} becomes its hex form.
     *
     * @throws BraidException if the value is malformed, or if a digit, a character or a time of day would be lost
     */
    public static Object convert(Object value, DataType type) {
        try {
            return switch (type.kind()) {
                case BOOLEAN -> bool(value);
                case TINYINT -> Integer.valueOf(number(value).byteValueExact());
                case SMALLINT -> Integer.valueOf(number(value).shortValueExact());
                case INT -> Integer.valueOf(number(value).intValueExact());
                case BIGINT -> Long.valueOf(number(value).longValueExact());
                case LARGEINT -> largeint(number(value).toBigIntegerExact());
                case DECIMAL -> decimal(number(value).setScale(type.scale()), type);
                case FLOAT -> Float.valueOf(real(value));
                case DOUBLE -> Double.valueOf(floating(value));
                case DATE -> date(datetime(value, 0));
                case DATETIME -> datetime(value, type.precision());
                case CHAR, VARCHAR, STRING, HLL, BITMAP -> text(value, type);
                case ARRAY -> array(value, type.elementType());
                case UNSUPPORTED, NULL -> throw new IllegalArgumentException();
            };
        } catch (ArithmeticException e) {
            throw new BraidException(ErrorCode.VALUE_OUT_OF_RANGE, shown(value) + " does not fit " + type + " exactly");
        } catch (IllegalArgumentException | DateTimeException e) {
            throw invalid(value, type);
        }
    }

    /**
     * The number that text spells, with all its digits.
     *
     * @throws BraidException that names the type, if the text is not a number
     */
    public static BigDecimal toNumber(String text, DataType type) {
        try {
            return number(text);
        } catch (NumberFormatException e) {
            throw invalid(text, type);
        }
    }

    /** The narrowest type of the value's Java class that holds it. Null has {@link DataType#NULL}. */
    public static DataType typeOf(@Nullable Object value) {
        if (value == null) {
            return DataType.NULL;
        } else if (value instanceof Boolean) {
            return DataType.BOOLEAN;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return DataType.INT;
        } else if (value instanceof Long) {
            return DataType.BIGINT;
        } else if (value instanceof BigInteger) {
            return DataType.LARGEINT;
        } else if (value instanceof Float) {
            return DataType.FLOAT;
        } else if (value instanceof Double) {
            return DataType.DOUBLE;
        } else if (value instanceof BigDecimal number) {
            int scale = Math.max(0, number.scale());
            return DataType.decimal(Math.max(number.precision() - number.scale(), 0) + scale, scale);
        } else if (value instanceof LocalDate) {
            return DataType.DATE;
        } else if (value instanceof LocalDateTime time) {
            int digits =
                    BigDecimal.valueOf(time.getNano(), 9).stripTrailingZeros().scale();
            return DataType.datetime(Temporals.isInfinite(time) ? 0 : digits);
        } else if (value instanceof String || value instanceof byte[]) {
            return DataType.STRING;
        } else if (value instanceof List<?> list) {
            return DataType.array(list.stream().map(Values::typeOf).reduce(DataType.NULL, Values::wider));
        }
        throw new BraidException(
                ErrorCode.UNSUPPORTED_TYPE,
                "No type holds a " + value.getClass().getName());
    }

    /** A value's text, as {@link TextBuffer} writes it. */
    public static String toText(Object value, DataType type) {
        ColumnVector vector = new ColumnVector(type, 1);
        vector.append(value);
        return new TextBuffer().append(vector, 0).toString();
    }

    /** Bytes as Braid shows them: {@code 0x} and upper-case hex digits. */
    public static String toHex(byte[] bytes) {
        return "0x" + HEX.formatHex(bytes);
    }

    /** The bytes behind {@link #toHex}. Any other text is an error. */
    public static byte[] fromHex(String text) {
        if (text.startsWith("0x")
                && text.length() % 2 == 0
                && text.chars().skip(2).allMatch(HexFormat::isHexDigit)) {
            return HEX.parseHex(text, 2, text.length());
        }
        throw new BraidException(
                ErrorCode.INVALID_VALUE, shown(text) + " is not binary: write x'00FF', or the text '0x00FF'");
    }

    private static DataType wider(DataType left, DataType right) {
        if (left.kind() == Kind.DECIMAL && right.kind() == Kind.DECIMAL) {
            return DataType.decimal(DataType.MAX_DECIMAL_DIGITS, Math.max(left.scale(), right.scale()));
        }
        return left.kind() == Kind.NULL || right.precision() > left.precision() ? right : left;
    }

    private static Boolean bool(Object value) {
        return switch (plain(value).strip().toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static BigDecimal number(Object value) {
        if (value instanceof BigDecimal number) {
            return number;
        } else if (value instanceof Integer || value instanceof Long) {
            return BigDecimal.valueOf(((Number) value).longValue());
        } else if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        String text = value.toString().strip();
        if (!NUMBER.matcher(text).matches()) {
            throw new NumberFormatException();
        }
        return new BigDecimal(text);
    }

    private static BigInteger largeint(BigInteger value) {
        fits(value.bitLength() < 128);
        return value;
    }

    private static BigDecimal decimal(BigDecimal value, DataType type) {
        fits(value.precision() <= type.precision());
        return value;
    }

    private static double floating(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue();
        }
        return switch (plain(value).strip().toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "infinity", "inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> {
                BigDecimal number = number(value);
                double nearest = number.doubleValue();
                fits(Double.isFinite(nearest) && (nearest != 0 || number.signum() == 0));
                yield nearest;
            }
        };
    }

    // A FLOAT holds a value if it is that value, or prints as it: 0.7 fits, and 0.123456789 does not.
    private static float real(Object value) {
        double wide = floating(value);
        float narrow = (float) wide;
        fits(Double.isNaN(wide) || narrow == wide || Double.parseDouble(FloatText.shortest(narrow)) == wide);
        return narrow;
    }

    private static LocalDate date(LocalDateTime time) {
        fits(Temporals.isInfinite(time) || time.toLocalTime().equals(LocalTime.MIDNIGHT));
        return time.toLocalDate();
    }

    private static LocalDateTime datetime(Object value, int digits) {
        LocalDateTime time;
        if (value instanceof LocalDateTime given) {
            time = given;
        } else if (value instanceof LocalDate date) {
            time = date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay();
        } else {
            time = parseDatetime(value.toString().strip());
        }
        fits(Temporals.isInfinite(time)
                || (Math.abs(time.getYear()) <= MAX_YEAR && time.getNano() % TextBuffer.powerOfTen(9 - digits) == 0));
        return time;
    }

    private static LocalDateTime parseDatetime(String text) {
        if (text.equals("infinity") || text.equals("-infinity")) {
            return text.startsWith("-") ? LocalDateTime.MIN : LocalDateTime.MAX;
        }
        Matcher parts = DATETIME.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException();
        }
        int[] fields = new int[7];
        for (int i = 0; i < fields.length && parts.group(i + 1) != null; i++) {
            String digits = parts.group(i + 1);
            fields[i] = Integer.parseInt(i == 6 ? (digits + "00000000").substring(0, 9) : digits);
        }
        return LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6]);
    }

    private static String text(Object value, DataType type) {
        String text = plain(value);
        if (type.kind() == Kind.CHAR || type.kind() == Kind.VARCHAR) {
            fits(text.length() <= type.precision() || text.codePointCount(0, text.length()) <= type.precision());
        }
        // Half a surrogate pair has no UTF-8 form, and would silently turn into a question mark.
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                fits(UTF_8.newEncoder().canEncode(text));
                break;
            }
        }
        return text;
    }

    private static String plain(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof byte[] bytes) {
            return toHex(bytes);
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Boolean || value instanceof BigInteger) {
            return value.toString();
        }
        return toText(value, typeOf(value));
    }

    private static List<@Nullable Object> array(Object value, DataType element) {
        if (!(value instanceof List<?> list)) {
            throw new IllegalArgumentException();
        }
        List<@Nullable Object> converted = new ArrayList<>(list.size());
        for (Object item : list) {
            converted.add(item == null ? null : convert(item, element));
        }
        return Collections.unmodifiableList(converted);
    }

    private static BraidException invalid(Object value, DataType type) {
        return new BraidException(ErrorCode.INVALID_VALUE, shown(value) + " is not a valid " + type);
    }

    private static void fits(boolean condition) {
        if (!condition) {
            throw new ArithmeticException();
        }
    }

    /** A value as an error message quotes it, cut short if it is long. */
    public static String shown(Object value) {
        String text = value instanceof byte[] bytes ? toHex(bytes) : value.toString();
        String cut = text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
        return value instanceof String ? "'" + cut + "'" : cut;
    }
}
