package dev.braid.testkit.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TcpProxyTest {
    @AutoClose
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());

    @AutoClose
    private final TcpProxy proxy = TcpProxy.to(listener.getLocalPort());

    @AutoClose
    private final Socket client = new Socket(InetAddress.getLoopbackAddress(), proxy.port());

    @AutoClose
    private final Socket server = listener.accept();

    TcpProxyTest() throws IOException {}

    @Test
    void forwardsAndCountsBothWays() throws IOException {
        client.getOutputStream().write(new byte[] {1, 2});
        server.getOutputStream().write(3);

        assertThat(server.getInputStream().readNBytes(2)).containsExactly(1, 2);
        assertThat(client.getInputStream().read()).isEqualTo(3);
        assertThat(List.of(proxy.bytesToServer(), proxy.bytesToClients())).containsExactly(2L, 1L);
    }

    @Test
    void aCutEndsBothSides() throws IOException {
        proxy.cut();

        assertThat(client.getInputStream().read()).isEqualTo(-1);
        assertThat(server.getInputStream().read()).isEqualTo(-1);
        assertThat(proxy.openConnections()).isZero();
    }

    @Test
    void cutsAResultAtTheGivenByte() throws IOException {
        proxy.cutAfterBytesToClients(2);
        server.getOutputStream().write(new byte[] {1, 2, 3});

        assertThat(client.getInputStream().readAllBytes()).containsExactly(1, 2);
    }

    @Test
    void aStallHoldsDataUntilItEnds() throws IOException {
        proxy.stall();
        server.getOutputStream().write(7);
        requireSilence();

        proxy.resume();
        assertThat(client.getInputStream().read()).isEqualTo(7);
    }

    @Test
    void aDelayHoldsDataBack() throws IOException {
        proxy.delay(Duration.ofMinutes(1));
        server.getOutputStream().write(7);

        requireSilence();
    }

    private void requireSilence() throws IOException {
        client.setSoTimeout(100);
        assertThatThrownBy(client.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
        client.setSoTimeout(0);
    }
}
