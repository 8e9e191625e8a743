package dev.braid.clickhouse;

/** Checks text without making a string of it. */
final class Utf8 {
    private Utf8() {}

    static boolean isValid(byte[] bytes, int start, int length) {
        int end = start + length;
        int at = start;
        while (at < end) {
            int first = bytes[at++];
            if (first < 0) {
                int following = Integer.numberOfLeadingZeros(~first) - 25;
                if (following < 1 || following > 3 || following > end - at || !isCharacter(bytes, at - 1, following)) {
                    return false;
                }
                at += following;
            }
        }
        return true;
    }

    private static boolean isCharacter(byte[] bytes, int at, int following) {
        int code = bytes[at] & (0x3F >> following);
        for (int i = 1; i <= following; i++) {
            if ((bytes[at + i] & 0xC0) != 0x80) {
                return false;
            }
            code = code << 6 | (bytes[at + i] & 0x3F);
        }
        int least = following == 1 ? 0x80 : following == 2 ? 0x800 : 0x10000;
        return code >= least
                && code <= Character.MAX_CODE_POINT
                && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE);
    }
}
