package dev.braid.mysql;

import dev.braid.spi.data.ColumnVector;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The rows of a result in MySQL's text protocol. A packet is three bytes of length, a sequence number and a payload.
 * A row's payload is its values, each a length and text, and goes on in the next packet if it fills this one.
 */
final class RowPackets {
    private static final int HEADER = 4;
    private static final int FULL_PAYLOAD = 0xFFFFFF;
    private static final int NULL = 0xFB;
    private static final int TWO_BYTE_LENGTH = 0xFC;
    private static final int THREE_BYTE_LENGTH = 0xFD;
    private static final int EIGHT_BYTE_LENGTH_OR_END = 0xFE;
    private static final int ERROR = 0xFF;
    private static final int STEADY_BUFFER = 256 << 10;

    private final InputStream input;
    private byte[] buffer = new byte[16 << 10];
    private int position;
    private int rowEnd;
    private int limit;

    RowPackets(InputStream input) {
        this.input = input;
    }

    /** Moves to the next row, or to the packet that ends the result. */
    boolean nextRow() throws IOException {
        require(HEADER);
        int length = number(position, 3);
        if (length == 0) {
            throw malformed();
        }
        require(HEADER + length);
        int first = buffer[position + HEADER] & 0xFF;
        if (first == ERROR || (first == EIGHT_BYTE_LENGTH_OR_END && length < FULL_PAYLOAD)) {
            return false;
        }
        int size = HEADER + length;
        while (length == FULL_PAYLOAD) {
            require(size + HEADER);
            int header = position + size;
            length = number(header, 3);
            System.arraycopy(buffer, header + HEADER, buffer, header, limit - header - HEADER);
            limit -= HEADER;
            size += length;
            if (size < 0) {
                throw malformed();
            }
            require(size);
        }
        rowEnd = position + size;
        position += HEADER;
        return true;
    }

    void nextValue(WireReader reader, ColumnVector target) throws IOException {
        if (position >= rowEnd) {
            throw malformed();
        }
        int length = buffer[position++] & 0xFF;
        if (length >= NULL) {
            if (length == NULL) {
                target.appendNull();
                return;
            }
            int width = length == TWO_BYTE_LENGTH ? 2 : length == THREE_BYTE_LENGTH ? 3 : 8;
            length = width <= rowEnd - position ? number(position, Math.min(width, Integer.BYTES)) : -1;
            position += width;
        }
        if (length < 0 || length > rowEnd - position) {
            throw malformed();
        }
        reader.decode(buffer, position, position + length, target);
        position += length;
    }

    void endRow() throws IOException {
        if (position != rowEnd) {
            throw malformed();
        }
    }

    /** The packet that ended the result. */
    InputStream lastPacket() {
        return new ByteArrayInputStream(buffer, position, limit - position);
    }

    private int number(int at, int width) {
        int value = 0;
        for (int i = 0; i < width; i++) {
            value |= (buffer[at + i] & 0xFF) << (8 * i);
        }
        return value;
    }

    private void require(int count) throws IOException {
        if (limit - position < count) {
            refill(count);
        }
    }

    private void refill(int count) throws IOException {
        int wanted = Math.max(count, limit == buffer.length ? STEADY_BUFFER : 0);
        if (wanted > buffer.length) {
            buffer = Arrays.copyOfRange(buffer, position, position + wanted);
        } else {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
        }
        limit -= position;
        position = 0;
        while (limit < count) {
            int read = input.read(buffer, limit, buffer.length - limit);
            if (read < 0) {
                throw new EOFException("the server closed the connection");
            }
            limit += read;
        }
    }

    private static IOException malformed() {
        return new IOException("a row does not have the columns that were asked for");
    }
}
