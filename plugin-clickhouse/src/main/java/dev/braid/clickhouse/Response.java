package dev.braid.clickhouse;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a result. A server that fails half-way puts the text of its error after the rows, so the last bytes that
 * have arrived are held back until more follow them, or until the result is known to have ended well.
 */
final class Response {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    /** The server's limit on the length of such an error. */
    private static final int HELD_BACK = 16 << 10;

    private static final int MAX_LENGTH = 1 << 30;

    private final InputStream in;
    private byte[] bytes = new byte[4 * HELD_BACK];
    private int position;
    private int released;
    private int filled;
    private boolean ended;

    Response(InputStream in) {
        this.in = in;
    }

    /** The array that {@link #take} points into, until the next call. */
    byte[] bytes() {
        return bytes;
    }

    boolean hasMore() throws SQLException {
        return position < released || fetch(1);
    }

    /** Moves past some bytes, and returns where they start. */
    int take(int count) throws SQLException {
        if (count > released - position && !fetch(count)) {
            throw Failures.of(new EOFException("The result ends in the middle of a row"));
        }
        position += count;
        return position - count;
    }

    /** An integer of 1 to 8 bytes. */
    long integer(int width, boolean signed) throws SQLException {
        return integerAt(take(width), width, signed);
    }

    /** An integer of 1 to 8 of the bytes that were just taken. */
    long integerAt(int at, int width, boolean signed) {
        int spare = Long.SIZE - width * Byte.SIZE;
        long shifted = (long) LONG.get(bytes, at) << spare;
        return signed ? shifted >> spare : shifted >>> spare;
    }

    /** A length, in 7 bits to the byte. */
    int length() throws SQLException {
        long length = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int at = take(1);
            length |= (bytes[at] & 0x7FL) << shift;
            if (bytes[at] >= 0 && length <= MAX_LENGTH) {
                return (int) length;
            }
        }
        throw new SQLException("The result has a value of more than " + MAX_LENGTH + " bytes or elements");
    }

    String string() throws SQLException {
        int length = length();
        int at = take(length);
        return new String(bytes, at, length, UTF_8);
    }

    // The array ends with room for a long, so that a narrower integer can be read as one.
    private boolean fetch(int count) throws SQLException {

        System.arraycopy(bytes, position, bytes, 0, filled - position);
        filled -= position;
        position = 0;
        while (!ended && filled < count + HELD_BACK) {
            // The array grows with the bytes that arrive, since a length alone may be wrong.
            if (bytes.length - filled < HELD_BACK) {
                bytes = Arrays.copyOf(bytes, (int) Math.min(2L * bytes.length, count + 2L * HELD_BACK));
            }
            try {
                int read = in.read(bytes, filled, bytes.length - Long.BYTES - filled);
                ended = read < 0;
                filled += Math.max(read, 0);
            } catch (IOException | RuntimeException e) {
                SQLException reported = trailingError(e);
                throw reported != null ? reported : Failures.of(e);
            }
            SQLException reported = ended ? trailingError(null) : null;
            if (reported != null) {
                throw reported;
            }
        }
        released = ended ? filled : filled - HELD_BACK;
        return released >= count;
    }

    // Newer servers break the connection after the error, and older ones end it with a line break.
    private @Nullable SQLException trailingError(@Nullable Exception broken) {
        if (broken == null && (filled == 0 || bytes[filled - 1] != '\n')) {
            return null;
        }
        int start = Math.max(0, filled - HELD_BACK);
        String tail = new String(bytes, start, filled - start, UTF_8);
        boolean marked = broken != null || tail.endsWith(")\n") || tail.endsWith("__exception__\r\n");
        return marked ? Failures.reportedIn(tail, broken) : null;
    }
}
