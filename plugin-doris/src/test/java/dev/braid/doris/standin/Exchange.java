package dev.braid.doris.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** One HTTP request, on a bare socket, since the JDK's server says "100 Continue" before a handler is asked. */
final class Exchange {
    final String method;
    final URI uri;
    final Map<String, String> headers = new HashMap<>();

    private final InputStream in;
    private final OutputStream out;

    Exchange(Socket client) throws IOException {
        in = new BufferedInputStream(client.getInputStream());
        out = client.getOutputStream();
        String[] request = line().split(" ", -1);
        method = request[0];
        uri = URI.create(request[1]);
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] header = line.split(": ?", 2);
            if (headers.put(header[0].toLowerCase(Locale.ROOT), header[1]) != null) {
                throw new IOException("A header came twice");
            }
        }
    }

    /** Asks for the body. Reading it fails if it ends before its Content-Length. */
    InputStream body() throws IOException {
        out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
        return new InputStream() {
            private long left = Long.parseLong(headers.get("content-length"));

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (left == 0) {
                    return -1;
                }
                int read = in.read(buffer, offset, (int) Math.min(length, left));
                if (read < 0) {
                    throw new EOFException();
                }
                left -= read;
                return read;
            }
        };
    }

    void reply(Map<String, ?> json) throws IOException {
        reply("200 OK", JSON.std.asString(json));
    }

    void reply(String statusAndHeaders, String body) throws IOException {
        int length = body.getBytes(UTF_8).length;
        out.write(
                ("HTTP/1.1 " + statusAndHeaders + "\r\nContent-Length: " + length + "\r\n\r\n" + body).getBytes(UTF_8));
    }

    private String line() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.write(next);
        }
        return line.toString(UTF_8).strip();
    }
}
