package dev.braid.doris.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.braid.doris.standin.Load.State;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What an FE and a BE do with Stream Load's requests. */
final class HttpSide {
    private final StandIn cluster;
    private final Map<String, Load> loads = new HashMap<>();
    private long transactions;

    HttpSide(StandIn cluster) {
        this.cluster = cluster;
    }

    /** The loads that are neither committed nor rolled back. */
    long open() {
        synchronized (cluster) {
            return loads.values().stream()
                    .filter(load -> load.state == State.PREPARE || load.state == State.PRECOMMITTED)
                    .count();
        }
    }

    void frontend(Socket client) throws IOException {
        Exchange request = new Exchange(client);
        String path = request.uri.getPath();
        if (!isAuthorised(request)) {
            request.reply(Map.of("status", "FAILED", "msg", "Access denied for " + cluster.account.user()));
        } else if (path.endsWith("/get_load_state")) {
            if (!cluster.strikes(Fault.CONTROL_SILENT)) {
                Load load = find(request.uri.getQuery().substring("label=".length()));
                request.reply(
                        Map.of("msg", "success", "code", 0, "data", load == null ? "UNKNOWN" : load.state.name()));
            }
        } else if (path.endsWith("/_stream_load") && !"100-continue".equals(request.headers.get("expect"))) {
            request.reply(Map.of("status", "FAILED", "msg", "There is no 100-continue header"));
        } else {
            String account = cluster.account.user() + ":" + cluster.account.password();
            request.reply(
                    "307 Temporary Redirect\r\nLocation: http://" + account + "@" + cluster.backend()
                            + request.uri.getRawPath() + "?",
                    "");
        }
    }

    void backend(Socket client) throws IOException, InterruptedException {
        Exchange request = new Exchange(client);
        String[] path = request.uri.getPath().split("/", -1);
        if (path[2].equals("_load_error_log")) {
            request.reply(
                    "200 OK", String.join("\n", find(request.uri.getQuery().substring("file=".length())).errors));
        } else if (!isAuthorised(request)) {
            request.reply(Map.of("Status", "Fail", "Message", "no valid Basic authorization"));
        } else if (!request.method.equals("PUT") || !path[2].equals(cluster.account.schema())) {
            request.reply("404 Not Found", "");
        } else if (path[3].equals("_stream_load_2pc")) {
            secondPhase(request);
        } else {
            load(request, path[3]);
        }
    }

    private void load(Exchange request, String table) throws IOException, InterruptedException {
        String label = request.headers.get("label");
        Load load;
        synchronized (cluster) {
            cluster.requests.add(request.headers);
            Load earlier = find(label);
            if (earlier != null && earlier.state == State.PREPARE && earlier.stillRunning-- == 0) {
                earlier.finish();
            }
            if (earlier != null && earlier.state != State.ABORTED) {
                String status = Map.of(
                                State.PREPARE, "RUNNING", State.PRECOMMITTED, "PRECOMMITTED", State.VISIBLE, "FINISHED")
                        .get(earlier.state);
                String message = "Label [" + label + "] has already been used, relate to txn [" + earlier.id + "]";
                request.reply(Map.of(
                        "TxnId",
                        -1,
                        "Status",
                        "Label Already Exists",
                        "ExistingJobStatus",
                        status,
                        "Message",
                        message));
                return;
            }
            try {
                if (!label.matches("[-_:A-Za-z0-9]{1,128}")) {
                    throw new IllegalArgumentException("Label format error");
                }
                load = new Load(++transactions, cluster.table(table), request.headers);
            } catch (IllegalArgumentException e) {
                request.reply(Map.of("Status", "Fail", "Message", e.getMessage()));
                return;
            }
            loads.put(label, load);
        }
        try {
            receive(request, load);
        } catch (JsonProcessingException e) {
            load.errors.add("Reason: " + e.getOriginalMessage());
        } catch (IOException e) {
            load.state = State.ABORTED;
            throw e;
        }
        synchronized (cluster) {
            conclude(request, label, load);
        }
    }

    private void receive(Exchange request, Load load) throws IOException, InterruptedException {
        InputStream body = request.body();
        if (cluster.strikes(Fault.BODY_CUT)) {
            throw new IOException("Cut after " + body.readNBytes(5).length + " bytes");
        } else if (cluster.strikes(Fault.LOAD_HELD)) {
            cluster.awaitRelease();
        }
        if (cluster.rowsInEachDiscardedLoad > 0) {
            // The rows are taken on trust: a full buffer has as many as the test made it hold.
            discard(body);
            load.loaded = cluster.rowsInEachDiscardedLoad;
            return;
        }
        boolean[] dropping = {cluster.strikes(Fault.ROW_DROPPED)};
        BodyReader.read(body, request.headers, load.fields, row -> {
            if (!dropping[0]) {
                load.add(row);
            }
            dropping[0] = false;
        });
    }

    // In large reads, since the stand-in shares its cores with the writer that is timed.
    private static void discard(InputStream body) throws IOException {
        byte[] piece = new byte[128 << 10];
        int read;
        do {
            read = body.read(piece);
        } while (read >= 0);
    }

    private void conclude(Exchange request, String label, Load load) throws IOException {
        Map<String, Object> reply = new HashMap<>(Map.of(
                "TxnId",
                load.id,
                "Label",
                label,
                "TwoPhaseCommit",
                Boolean.toString(load.twoPhase),
                "Message",
                "OK",
                "NumberLoadedRows",
                load.loaded,
                "NumberFilteredRows",
                load.errors.size(),
                "NumberUnselectedRows",
                0));
        if (!load.errors.isEmpty()) {
            load.state = State.ABORTED;
            reply.put("Message", "[DATA_QUALITY_ERROR]too many filtered rows");
            reply.put("ErrorURL", "http://" + cluster.backend() + "/api/_load_error_log?file=" + label);
        } else if (load.state == State.ABORTED || cluster.strikes(Fault.LOAD_FAILS)) {
            load.state = State.ABORTED;
            reply.put("Message", "[INTERNAL_ERROR]tablet writer write failed");
        } else if (cluster.strikes(Fault.LOAD_STUCK)) {
            return;
        } else if (cluster.strikes(Fault.LOAD_SLOW)) {
            load.stillRunning = 2;
            return;
        } else {
            load.finish();
        }
        boolean late = load.state == State.VISIBLE && cluster.strikes(Fault.PUBLISH_TIMEOUT);
        reply.put("Status", load.state == State.ABORTED ? "Fail" : late ? "Publish Timeout" : "Success");
        if (!cluster.strikes(Fault.LOAD_REPLY_LOST)) {
            request.reply(reply);
        }
    }

    private void secondPhase(Exchange request) throws IOException {
        boolean commit = request.headers.get("txn_operation").equals("commit");
        synchronized (cluster) {
            Load load = loads.values().stream()
                    .filter(candidate -> Long.toString(candidate.id).equals(request.headers.get("txn_id")))
                    .findFirst()
                    .orElseGet(() -> find(request.headers.get("label")));
            if (cluster.strikes(Fault.CONTROL_SILENT)) {
                return;
            } else if (load == null
                    || load.state == State.VISIBLE
                    || load.state == State.ABORTED
                    || (commit && load.state == State.PREPARE)) {
                String state = load == null
                        ? "not found"
                        : "is already " + load.state.name().toLowerCase(Locale.ROOT);
                request.reply(
                        Map.of("status", "ANALYSIS_ERROR", "msg", "transaction " + state + ", not pre-committed."));
                return;
            } else if (commit && cluster.strikes(Fault.COMMIT_FAILS)) {
                request.reply(Map.of("status", "INTERNAL_ERROR", "msg", "get tableList write lock timeout"));
                return;
            }
            if (commit) {
                load.commit();
            } else {
                load.state = State.ABORTED;
            }
            if (!commit || !cluster.strikes(Fault.COMMIT_REPLY_LOST)) {
                request.reply(Map.of("status", "Success", "msg", "transaction [" + load.id + "] done successfully."));
            }
        }
    }

    private Load find(String label) {
        synchronized (cluster) {
            return loads.get(label);
        }
    }

    private boolean isAuthorised(Exchange request) {
        String account = cluster.account.user() + ":" + cluster.account.password();
        return ("Basic " + Base64.getEncoder().encodeToString(account.getBytes(UTF_8)))
                .equals(request.headers.get("authorization"));
    }
}
