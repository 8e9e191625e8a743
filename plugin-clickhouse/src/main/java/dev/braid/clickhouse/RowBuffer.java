package dev.braid.clickhouse;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Collects bytes in the forms that {@link Response} reads. */
final class RowBuffer {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private byte[] bytes = new byte[1024];
    private int size;

    /** An integer of 1 to 8 bytes. */
    void integer(long value, int width) {
        reserve(Long.BYTES);
        LONG.set(bytes, size, value);
        size += width;
    }

    void length(int length) {
        int rest = length;
        for (; rest > 0x7F; rest >>>= 7) {
            integer(rest | 0x80, 1);
        }
        integer(rest, 1);
    }

    void bytes(byte[] source, int start, int length) {
        reserve(length);
        System.arraycopy(source, start, bytes, size, length);
        size += length;
    }

    void string(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        length(encoded.length);
        bytes(encoded, 0, encoded.length);
    }

    /** Gives all that was collected, and starts again. */
    byte[] drain() {
        byte[] all = Arrays.copyOf(bytes, size);
        size = 0;
        return all;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
        }
    }
}
