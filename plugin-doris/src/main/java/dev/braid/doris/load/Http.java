package dev.braid.doris.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.Closer;
import org.jspecify.annotations.Nullable;

/** Sends requests to the first FE that answers, and follows its redirect with the account and the body. */
final class Http {
    private static final Duration PROMPT = Duration.ofSeconds(10);
    private static final int MAX_REDIRECTS = 3;
    private static final int MAX_REPLY = 1 << 20;

    private final List<Address> frontends;
    private final String authorization;
    private final Duration loadTimeout;
    private final ScheduledExecutorService timer;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile int preferred;

    /** One request, which remembers whether its body has begun to go out. */
    static final class Request {
        private final String method;
        private final String path;
        private final Map<String, String> headers;
        private final @Nullable Body body;
        private final BooleanSupplier unwanted;
        private volatile boolean bodySent;

        /** A request without a body, which a cancel does not keep from starting. */
        Request(String method, String path, Map<String, String> headers) {
            this(method, path, headers, null, () -> false);
        }

        Request(
                String method,
                String path,
                Map<String, String> headers,
                @Nullable Body body,
                BooleanSupplier unwanted) {
            this.method = method;
            this.path = path;
            this.headers = headers;
            this.body = body;
            this.unwanted = unwanted;
        }

        boolean bodySent() {
            return bodySent;
        }
    }

    private record Response(int status, String location, String body) {}

    Http(LoadOptions options, ScheduledExecutorService timer) {
        this.frontends = options.frontends;
        this.authorization = options.authorization();
        this.loadTimeout = options.timeout;
        this.timer = timer;
    }

    Reply send(Request request) throws IOException {
        int first = preferred;
        for (int tried = 1; ; tried++) {
            int index = (first + tried - 1) % frontends.size();
            try {
                Reply reply = follow(frontends.get(index), request);
                preferred = reply.httpStatus() >= 500 ? index + 1 : index;
                return reply;
            } catch (IOException e) {
                if (request.bodySent || tried == frontends.size()) {
                    throw e;
                }
            }
        }
    }

    /** A page of a BE's, which needs no account. */
    String page(Address server, String path) throws IOException {
        return exchange(server, new Request("GET", path, Map.of()), "").body();
    }

    /** Breaks off the requests that are under way. */
    void interrupt() {
        sockets.forEach(Closer::closeQuietly);
    }

    private Reply follow(Address frontend, Request request) throws IOException {
        Address server = frontend;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            Response response = exchange(server, request, authorization);
            if (response.status() != 307) {
                return Reply.of(server, response.status(), response.body());
            }
            // The Location holds the password, so only its host and port leave this method.
            server = Address.in(response.location())
                    .filter(next -> next.tls() || !frontend.tls())
                    .orElseThrow(() -> new IOException(frontend + " redirected to no address, or from HTTPS to HTTP"));
        }
        throw new IOException(frontend + " redirected too often");
    }

    private Response exchange(Address server, Request request, String account) throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        // Closing it is the only timeout that also covers writing.
        Runnable unlessSending = () -> Closer.closeQuietly(request.bodySent ? null : socket);
        Future<?> silence = timer.schedule(unlessSending, PROMPT.toMillis(), TimeUnit.MILLISECONDS);
        Future<?> deadline = timer.schedule(
                () -> Closer.closeQuietly(socket), PROMPT.plus(loadTimeout).toMillis(), TimeUnit.MILLISECONDS);
        try (socket) {
            if (request.unwanted.getAsBoolean()) {
                throw new IOException("The write was cancelled");
            }
            socket.setTcpNoDelay(true); // Or a body's last bytes would wait 40 ms for an acknowledgement.
            socket.connect(new InetSocketAddress(server.host(), server.port()));
            DefaultBHttpClientConnection connection =
                    new DefaultBHttpClientConnection(Http1Config.DEFAULT, null, UTF_8.newEncoder());
            connection.bind(server.tls() ? secured(socket, server) : socket);
            ClassicHttpResponse response = converse(connection, message(server, request, account), request);
            Header location = response.getFirstHeader("Location");
            byte[] body = response.getEntity() == null || response.getCode() == 307
                    ? new byte[0]
                    : response.getEntity().getContent().readNBytes(MAX_REPLY);
            return new Response(
                    response.getCode(), location == null ? "" : location.getValue(), new String(body, UTF_8));
        } catch (HttpException e) {
            throw new IOException(
                    server + " does not speak HTTP. Is that its http_port?"); // The cause may quote the Location.
        } catch (IOException e) {
            throw new IOException("no answer from " + server + " (" + e.getMessage() + ")", e);
        } finally {
            silence.cancel(false);
            deadline.cancel(false);
            sockets.remove(socket);
        }
    }

    // The body goes only to a server that asks for it, so one that has not cannot have loaded it.
    private static ClassicHttpResponse converse(
            DefaultBHttpClientConnection connection, BasicClassicHttpRequest message, Request request)
            throws IOException, HttpException {
        connection.sendRequestHeader(message);
        connection.flush();
        ClassicHttpResponse response = connection.receiveResponseHeader();
        if (response.getCode() == HttpStatus.SC_CONTINUE) {
            request.bodySent = true;
            connection.sendRequestEntity(message);
            connection.flush();
            response = connection.receiveResponseHeader();
        }
        connection.receiveResponseEntity(response);
        return response;
    }

    private static BasicClassicHttpRequest message(Address server, Request request, String account) {
        BasicClassicHttpRequest message = new BasicClassicHttpRequest(request.method, null, null, request.path);
        message.addHeader("Host", server.toString());
        message.addHeader("Connection", "close");
        if (!account.isEmpty()) {
            message.addHeader("Authorization", account);
        }
        request.headers.forEach(message::addHeader);
        Body body = request.body;
        message.addHeader("Content-Length", body == null ? 0 : body.size());
        if (body != null) {
            message.addHeader("Expect", "100-continue");
            message.setEntity(new EntityTemplate(body.size(), null, null, body::writeTo));
        }
        return message;
    }

    private static Socket secured(Socket plain, Address server) throws IOException {
        SSLSocket socket = (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, server.host(), server.port(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }
}
