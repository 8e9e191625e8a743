package dev.braid.function;

import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.function.Parameter.WHOLE;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.STRING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.function.Definition.Trait;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The functions that spell text or a number in another way, and the digests. They work on UTF-8. */
final class EncodingFunctions {
    private static final Pattern HEX = Pattern.compile("(?:\\p{XDigit}\\p{XDigit})*+");

    private EncodingFunctions() {}

    static void define(Table table) {
        table.scalar("hex", WHOLE).gives(STRING).java(a -> unsigned(a.decimal(0).toBigInteger(), 16));
        table.scalar("hex", TEXT).gives(STRING).local("hex({0})");
        table.scalar("unhex", TEXT)
                .gives(STRING)
                .java(a -> HEX.matcher(a.text(0)).matches()
                        ? Texts.decoded(HexFormat.of().parseHex(a.text(0)), "unhex")
                        : "");
        table.scalar("char", INTEGER)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .gives(STRING)
                .java(EncodingFunctions::ofBytes);
        table.scalar("bin", INTEGER).gives(STRING).java(a -> Long.toBinaryString(a.integer(0)));
        table.scalar("conv", TEXT, INTEGER, INTEGER)
                .gives(STRING)
                .java(a -> rebased(a.text(0), a.integer(1), a.integer(2)));
        table.scalar("to_base64", TEXT).gives(STRING).local("to_base64(encode({0}))");
        table.scalar("from_base64", TEXT)
                .gives(STRING)
                .java(nullIfMalformed(a -> Texts.decoded(Base64.getDecoder().decode(a.text(0)), "from_base64")));
        table.scalar("url_encode", TEXT).gives(STRING).java(a -> URLEncoder.encode(a.text(0), UTF_8));
        table.scalar("url_decode", TEXT).gives(STRING).java(nullIfMalformed(a -> urlDecoded(a.bytes(0))));

        table.scalar("md5", TEXT).gives(STRING).local("md5({0})");
        table.scalar("sha1", TEXT).alias("sha").gives(STRING).local("sha1({0})");
        table.scalar("sha2", TEXT, INTEGER).gives(STRING).java(a -> sha2(a.bytes(0), a.integer(1)));
        table.scalar("crc32", TEXT).gives(BIGINT).java(a -> {
            CRC32 checksum = new CRC32();
            checksum.update(a.bytes(0));
            return checksum.getValue();
        });
        table.scalar("uuid").with(Trait.RANDOM).gives(STRING).local("uuid()");
    }

    private static Function<Arguments, @Nullable Object> nullIfMalformed(Function<Arguments, Object> code) {
        return a -> {
            try {
                return code.apply(a);
            } catch (IllegalArgumentException malformed) {
                return null;
            }
        };
    }

    /** The text whose UTF-8 is the bytes of some numbers, each without its leading zero bytes. */
    private static String ofBytes(Arguments a) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < a.count(); i++) {
            String hex = a.values().get(i) == null ? "" : Long.toHexString(a.integer(i));
            digits.append("0".repeat(hex.length() % 2)).append(hex);
        }
        return Texts.decoded(HexFormat.of().parseHex(digits), "char");
    }

    /** Decodes byte by byte, since URLDecoder would replace what is not UTF-8. */
    private static String urlDecoded(byte[] text) {
        return Texts.decoded(
                URLDecoder.decode(new String(text, ISO_8859_1), ISO_8859_1).getBytes(ISO_8859_1), "url_decode");
    }

    /** A number's digits. A negative one is in two's complement, of 64 bits unless it needs 128. */
    private static String unsigned(BigInteger number, int base) {
        int bits = number.bitLength() < Long.SIZE ? Long.SIZE : 2 * Long.SIZE;
        return number.mod(BigInteger.ONE.shiftLeft(bits)).toString(base).toUpperCase(Locale.ROOT);
    }

    private static @Nullable String rebased(String digits, long from, long to) {
        if (!isBase(from) || !isBase(Math.abs(to))) {
            return null;
        }
        BigInteger number;
        try {
            number = new BigInteger(digits.strip(), (int) from);
        } catch (NumberFormatException malformed) {
            return null;
        }
        if (number.bitLength() > Long.SIZE) {
            throw new ArithmeticException();
        }
        return to < 0
                ? Long.toString(number.longValue(), (int) -to).toUpperCase(Locale.ROOT)
                : unsigned(number, (int) to);
    }

    private static boolean isBase(long base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }

    private static String sha2(byte[] bytes, long bits) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance(bits == 1 ? "" : "SHA-" + bits)
                            .digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new BraidException(ErrorCode.INVALID_VALUE, "sha2 gives 224, 256, 384 or 512 bits, not " + bits);
        }
    }
}
