package dev.braid.clickhouse;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** IP addresses as the server prints them, and as the integers that their bytes on the wire spell. */
final class Addresses {
    private static final Pattern V4 = Pattern.compile("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(\\.(?=\\d)|$)){4}");
    private static final Pattern V6 = Pattern.compile("[\\p{XDigit}.]*:[\\p{XDigit}:.]+");
    private static final int GROUPS = 8;

    private Addresses() {}

    static String printV4(int address) {
        return (address >>> 24) + "." + (address >> 16 & 0xFF) + "." + (address >> 8 & 0xFF) + "." + (address & 0xFF);
    }

    static BigInteger parseV4(String text) {
        long address = 0;
        for (String part :
                TextCodec.require(V4.matcher(text).matches() ? text : null).split("\\.", -1)) {
            address = address << Byte.SIZE | Integer.parseInt(part);
        }
        return BigInteger.valueOf(address);
    }

    // The longest run of zero groups is left out, and an address that embeds an IPv4 one ends with that.
    static String printV6(BigInteger address) {
        StringJoiner groups = new StringJoiner(":", ":", ":");
        for (int i = 0; i < GROUPS; i++) {
            groups.add(Integer.toHexString(Short.toUnsignedInt(
                    Short.reverseBytes(address.shiftRight(16 * i).shortValue()))));
        }
        String text = groups.toString();
        String v4 = printV4(Integer.reverseBytes(address.shiftRight(96).intValue()));
        if (text.startsWith(":0:0:0:0:0:ffff:")) {
            return "::ffff:" + v4;
        } else if (text.startsWith(":0:0:0:0:0:0:") && !text.startsWith(":0:0:0:0:0:0:0:")) {
            return "::" + v4;
        }
        for (int run = GROUPS; run > 1 && !text.contains("::"); run--) {
            text = text.replaceFirst(":0".repeat(run) + ":", "::");
        }
        return text.replaceAll("^:(?!:)|(?<!:):$", "");
    }

    static BigInteger parseV6(String text) {
        byte[] given = bytes(text);
        byte[] all = Arrays.copyOf(new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1}, 16);
        System.arraycopy(given, 0, all, all.length - given.length, given.length);
        return NumberCodec.integer(all, 0, all.length, false);
    }

    // Text in brackets is parsed, and never looked up as a name. One that embeds an IPv4 address gives only that.
    private static byte[] bytes(String text) {
        try {
            String literal = TextCodec.require(V6.matcher(text).matches() ? text : null);
            return InetAddress.getByName("[" + literal + "]").getAddress();
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
