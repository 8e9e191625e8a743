package dev.braid.testkit.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** A bad network between a client and a server on 127.0.0.1. See {@link TestDatabase#through}. Thread-safe. */
public final class TcpProxy implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final int targetPort;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Flow toClient = new Flow();
    private final Flow toServer = new Flow();
    private final AtomicLong turns = new AtomicLong();
    private volatile Duration delay = Duration.ZERO;
    private boolean stalled;
    private long plannedTurn;
    private Runnable plannedAction = () -> {};

    private TcpProxy(int targetPort) throws IOException {
        this.targetPort = targetPort;
        this.listener = new ServerSocket(0, 128, LOOPBACK);
    }

    /** Starts to forward a free port to this one. */
    public static TcpProxy to(int targetPort) {
        try {
            TcpProxy proxy = new TcpProxy(targetPort);
            proxy.threads.execute(proxy::accept);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public int targetPort() {
        return targetPort;
    }

    public int openConnections() {
        return links.size();
    }

    public long bytesToClients() {
        return toClient.passed.get();
    }

    public long bytesToServer() {
        return toServer.passed.get();
    }

    /** How often one side of a connection has begun to speak: a request and its answer are two turns. */
    public long turns() {
        return turns.get();
    }

    /** Does something, such as {@link #cut}, before any data of a turn is passed on. The next turn is number 1. */
    public synchronized void beforeTurn(long number, Runnable action) {
        plannedTurn = turns.get() + number;
        plannedAction = action;
    }

    /** Closes every open connection. New ones still work. */
    public void cut() {
        links.forEach(Link::close);
    }

    /** Cuts once, when the server has sent this many more bytes: a failure in the middle of a result. */
    public void cutAfterBytesToClients(long bytes) {
        toClient.cutAfter(bytes);
    }

    /** Cuts once, when clients have sent this many more bytes: a failure in the middle of a write. */
    public void cutAfterBytesToServer(long bytes) {
        toServer.cutAfter(bytes);
    }

    /** Holds all data until {@link #resume}. Connections stay open and new ones are accepted. */
    public synchronized void stall() {
        stalled = true;
    }

    /** Ends a stall, and calls off the action of {@link #beforeTurn}. */
    public synchronized void resume() {
        plannedTurn = 0;
        stalled = false;
        notifyAll();
    }

    /** Makes the network long but not narrow: each turn starts this much later, and its data then flows freely. */
    public void delay(Duration oneWay) {
        delay = oneWay;
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            threads.shutdownNow();
            cut();
        }
    }

    private void accept() {
        try {
            while (true) {
                connect(new Link(listener.accept(), new Socket()));
            }
        } catch (IOException | RejectedExecutionException closed) {
            cut();
        }
    }

    private void connect(Link link) {
        links.add(link);
        try {
            link.server.connect(new InetSocketAddress(LOOPBACK, targetPort));
            threads.execute(() -> forward(link, link.client, link.server, toServer));
            threads.execute(() -> forward(link, link.server, link.client, toClient));
        } catch (IOException refused) {
            link.close();
        }
    }

    private void forward(Link link, Socket from, Socket to, Flow flow) {
        byte[] buffer = new byte[64 * 1024];
        try (link) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            OutputStream out = to.getOutputStream();
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                if (!flow.equals(link.speaking.getAndSet(flow))) {
                    beginTurn();
                    Thread.sleep(delay.toMillis());
                }
                awaitFlow();
                int allowed = flow.admit(length);
                out.write(buffer, 0, allowed);
                if (allowed < length) {
                    cut();
                }
            }
        } catch (IOException | InterruptedException ended) {
            // Either side has gone, and closing the link tells the other.
        }
    }

    private synchronized void beginTurn() {
        if (turns.incrementAndGet() == plannedTurn) {
            plannedAction.run();
        }
    }

    private synchronized void awaitFlow() throws InterruptedException {
        while (stalled) {
            wait();
        }
    }

    /** One direction, over all connections. */
    private static final class Flow {
        private final AtomicLong passed = new AtomicLong();
        private long remaining = Long.MAX_VALUE;

        synchronized void cutAfter(long bytes) {
            remaining = bytes;
        }

        synchronized int admit(int length) {
            int allowed = (int) Math.min(length, remaining);
            remaining = allowed < length ? Long.MAX_VALUE : remaining - allowed;
            passed.addAndGet(allowed);
            return allowed;
        }
    }

    private final class Link implements AutoCloseable {
        private final Socket client;
        private final Socket server;
        private final AtomicReference<Flow> speaking = new AtomicReference<>();

        Link(Socket client, Socket server) {
            this.client = client;
            this.server = server;
        }

        @Override
        public void close() {
            try (client;
                    server) {
                links.remove(this);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
