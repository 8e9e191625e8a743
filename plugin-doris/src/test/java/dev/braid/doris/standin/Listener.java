package dev.braid.doris.standin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A loopback port that serves each connection on a thread of its own. */
final class Listener implements AutoCloseable {
    interface Service {
        void serve(Socket client) throws IOException, InterruptedException;
    }

    private final ServerSocket server;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();

    Listener(Service service) {
        try {
            server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spawn(() -> {
            while (!server.isClosed()) {
                Socket client = server.accept();
                clients.add(client);
                spawn(() -> {
                    try (client) {
                        service.serve(client);
                    } finally {
                        clients.remove(client);
                    }
                });
            }
        });
    }

    interface Work {
        void run() throws IOException, InterruptedException;
    }

    static void spawn(Work work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException | InterruptedException e) {
                        // The other side has gone, which is how each of these threads ends.
                    }
                },
                "doris-stand-in");
        thread.setDaemon(true);
        thread.start();
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket client : clients) {
            client.close();
        }
    }
}
