package dev.braid.spi.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Eight bytes of text as one long, with the first in the lowest place. Most values are one word or two. */
final class Words {
    /** A word of this times a character is eight of that character. */
    static final long EACH_BYTE = 0x0101010101010101L;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private Words() {}

    /** The word at a position. Past the end of the array, its bytes are zero. */
    static long read(byte[] bytes, int at) {
        if (at <= bytes.length - Long.BYTES) {
            return (long) WORD.get(bytes, at);
        }
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = word << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return word;
    }

    static void write(byte[] bytes, int at, long word) {
        WORD.set(bytes, at, word);
    }

    /** The number of bytes before the first that is not zero. */
    static int leadingZeros(long word) {
        return Long.numberOfTrailingZeros(word) >>> 3;
    }

    /** Zero if no byte is below an ASCII limit. Else its first byte that is not zero is where the first such byte is. */
    static long below(long word, char limit) {
        return (word - EACH_BYTE * limit) & ~word & (EACH_BYTE << 7);
    }

    /** As {@link #below}, for the bytes that are one character. */
    static long equalTo(long word, char ascii) {
        return below(word ^ (EACH_BYTE * ascii), (char) 1);
    }
}
