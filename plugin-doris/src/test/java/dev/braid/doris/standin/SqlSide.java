package dev.braid.doris.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;

/** An FE's MySQL port: a proxy to a real MySQL, which gets a translation of each statement that only Doris has. */
final class SqlSide {
    private static final int COM_QUERY = 3;
    private static final int SSL_BIT_OF_SECOND_BYTE = 0x08;
    private static final int QUERY_ATTRIBUTES_BIT_OF_FOURTH_BYTE = 0x08;

    private final StandIn cluster;
    private final Statements statements;

    SqlSide(StandIn cluster) {
        this.cluster = cluster;
        this.statements = new Statements(cluster);
    }

    void serve(Socket client) throws IOException {
        try (Socket server = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(cluster.account.url().substring("jdbc:".length())).getPort())) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            client.getOutputStream().write(plainGreeting(packet(server.getInputStream())));
            Listener.spawn(() -> {
                try (client) {
                    server.getInputStream().transferTo(client.getOutputStream());
                }
            });
            while (true) {
                forward(packet(client.getInputStream()), server.getOutputStream());
            }
        }
    }

    private void forward(byte[] packet, OutputStream server) throws IOException {
        if (packet[3] != 0 || packet[4] != COM_QUERY) {
            server.write(packet);
            return;
        }
        byte[] sql = statements
                .translate(new String(packet, 5, packet.length - 5, UTF_8))
                .getBytes(UTF_8);
        int length = sql.length + 1;
        ByteArrayOutputStream translated = new ByteArrayOutputStream();
        translated.write(new byte[] {(byte) length, (byte) (length >> 8), (byte) (length >> 16), 0, COM_QUERY});
        translated.write(sql);
        translated.writeTo(server);
    }

    /** Like Doris by default, this offers neither TLS nor query attributes. */
    private static byte[] plainGreeting(byte[] greeting) {
        int versionEnd = 5;
        while (greeting[versionEnd] != 0) {
            versionEnd++;
        }
        greeting[versionEnd + 15] &= (byte) ~SSL_BIT_OF_SECOND_BYTE;
        greeting[versionEnd + 20] &= (byte) ~QUERY_ATTRIBUTES_BIT_OF_FOURTH_BYTE;
        return greeting;
    }

    private static byte[] packet(InputStream in) throws IOException {
        byte[] header = in.readNBytes(4);
        if (header.length < 4) {
            throw new EOFException();
        }
        ByteArrayOutputStream packet = new ByteArrayOutputStream();
        packet.write(header);
        packet.write(in.readNBytes((header[0] & 0xFF) | (header[1] & 0xFF) << 8 | (header[2] & 0xFF) << 16));
        return packet.toByteArray();
    }
}
