package dev.braid.doris.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stream Load's protocol. A retry keeps its label, and Doris takes a label once, so no row is loaded twice. */
final class LoadClient {
    /** A transaction whose number Doris did not give. */
    static final long NO_TRANSACTION = -1;

    private static final Pattern EARLIER_TRANSACTION = Pattern.compile("relate to txn \\[(\\d{1,18})]");
    private static final Pattern ALREADY_COMMITTED = Pattern.compile("(?i)is already (committed|visible)");
    private static final Pattern ERROR_LOG = Pattern.compile("https?://[^/]+(/api/_load_error_log[!-~]*)");
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5000;

    private final Http http;
    private final LoadOptions options;
    private final String database;
    private final Map<String, String> sharedHeaders;
    private final CountDownLatch cancelled = new CountDownLatch(1);

    /**
     * A load that Doris took.
     *
     * @param miscount how Doris's count of the rows differs from the number sent, if it does
     */
    record Loaded(long transaction, Optional<String> miscount) {}

    private enum State {
        COMMITTED,
        GONE,
        UNSETTLED
    }

    LoadClient(Http http, LoadOptions options, String database, String columnsHeader) {
        this.http = http;
        this.options = options;
        this.database = "/api/" + encoded(database);
        this.sharedHeaders = LoadHeaders.of(options);
        sharedHeaders.put("columns", columnsHeader);
    }

    /**
     * Loads a body.
     *
     * @throws BraidException with {@link ErrorCode#OUTCOME_UNKNOWN} if Doris may have taken it; else it has not
     */
    Loaded load(TableName table, String label, Map<String, String> ownHeaders, Body body) {
        Map<String, String> headers = new LinkedHashMap<>(sharedHeaders);
        headers.putAll(ownHeaders);
        headers.put("label", label);
        String path = database + "/" + encoded(table.table()) + "/_stream_load";
        long patienceEnds = System.nanoTime() + options.timeout.toNanos();
        boolean inDoubt = false;
        String problem = "";
        int failures = 0;
        for (int attempt = 0; failures <= options.maxRetries && pause(attempt); attempt++) {
            Http.Request request = new Http.Request("PUT", path, headers, body, () -> cancelled.getCount() == 0);
            try {
                Reply reply = http.send(request);
                problem = reply.message();
                switch (reply.status()) {
                    case "Success", "Publish Timeout" -> {
                        return new Loaded(reply.number("TxnId"), miscount(reply, body.rows()));
                    }
                    case "Label Already Exists" -> {
                        if (!inDoubt) {
                            throw failure(ErrorCode.SOURCE_ERROR, label, "another load has its label. " + problem);
                        } else if (reply.text("ExistingJobStatus").equals("FINISHED")) {
                            return new Loaded(NO_TRANSACTION, Optional.empty());
                        } else if (reply.text("ExistingJobStatus").equals("PRECOMMITTED")) {
                            // Its counts were in the lost reply, so it makes way for a load whose counts are seen.
                            Matcher earlier = EARLIER_TRANSACTION.matcher(problem);
                            abort(label, earlier.find() ? Long.parseLong(earlier.group(1)) : NO_TRANSACTION);
                        }
                        if (System.nanoTime() - patienceEnds < 0) {
                            continue; // Waiting for the earlier attempt to end is no failure.
                        }
                    }
                    case "Fail", "FAILED" -> refuseIfLasting(reply, label, inDoubt);
                    default -> {
                        refuseIfLasting(reply, label, inDoubt);
                        inDoubt |= request.bodySent();
                    }
                }
            } catch (IOException e) {
                problem = String.valueOf(e.getMessage());
                inDoubt |= request.bodySent();
            }
            failures++;
        }
        State state = inDoubt ? state(label) : State.GONE;
        if (state == State.COMMITTED) {
            return new Loaded(NO_TRANSACTION, Optional.empty());
        }
        throw failure(state == State.GONE ? ErrorCode.SOURCE_ERROR : ErrorCode.OUTCOME_UNKNOWN, label, problem);
    }

    /**
     * Commits a pre-committed load.
     *
     * @throws BraidException with {@link ErrorCode#OUTCOME_UNKNOWN} if it may be committed; else it is not
     */
    void commit(String label, long transaction) {
        String problem = "the write was cancelled";
        for (int attempt = 0; attempt <= options.maxRetries && pause(attempt); attempt++) {
            try {
                Reply reply = operate("commit", label, transaction);
                problem = reply.message();
                if (reply.status().equals("Success")
                        || ALREADY_COMMITTED.matcher(problem).find()) {
                    return;
                }
            } catch (IOException e) {
                problem = String.valueOf(e.getMessage());
            }
        }
        State state = abort(label, transaction) ? State.GONE : state(label);
        if (state == State.GONE) {
            throw failure(ErrorCode.SOURCE_ERROR, label, "it was not committed, and is rolled back. " + problem);
        } else if (state == State.UNSETTLED) {
            throw failure(ErrorCode.OUTCOME_UNKNOWN, label, "its commit was not confirmed. " + problem);
        }
    }

    /** Whether Doris confirms a rollback. Without one, a pre-committed load stays invisible until it expires. */
    boolean abort(String label, long transaction) {
        try {
            return operate("abort", label, transaction).status().equals("Success");
        } catch (IOException e) {
            return false;
        }
    }

    /** Ends the loads and commits under way. They still find out what became of their rows. */
    void cancel() {
        cancelled.countDown();
        http.interrupt();
    }

    /** Adds to an unknown outcome how to find it out. */
    static BraidException advised(BraidException unknown) {
        return new BraidException(
                unknown.code(),
                unknown.getMessage()
                        + ". The outcome is unknown: before writing these rows again, look up the label with"
                        + " SHOW TRANSACTION WHERE label = '..' in Doris",
                unknown);
    }

    private Reply operate(String operation, String label, long transaction) throws IOException {
        Map<String, String> headers = transaction == NO_TRANSACTION
                ? Map.of("txn_operation", operation, "label", label)
                : Map.of("txn_operation", operation, "txn_id", Long.toString(transaction));
        return http.send(new Http.Request("PUT", database + "/_stream_load_2pc", headers));
    }

    private State state(String label) {
        try {
            Reply reply =
                    http.send(new Http.Request("GET", database + "/get_load_state?label=" + encoded(label), Map.of()));
            return switch (reply.text("data")) {
                case "COMMITTED", "VISIBLE" -> State.COMMITTED;
                case "ABORTED", "UNKNOWN" -> State.GONE; // Doris's UNKNOWN is a label that it never saw.
                default -> State.UNSETTLED;
            };
        } catch (IOException e) {
            return State.UNSETTLED;
        }
    }

    /** Throws the failures that no retry would mend. Bad rows fail every attempt, so they leave no doubt. */
    private void refuseIfLasting(Reply reply, String label, boolean inDoubt) {
        if (reply.number("NumberFilteredRows") > 0 || !reply.text("ErrorURL").isEmpty()) {
            throw failure(ErrorCode.INVALID_VALUE, label, reply.message() + firstBadRow(reply));
        } else if (reply.refusesAccount() && !inDoubt) {
            throw failure(
                    ErrorCode.LOGIN_FAILED,
                    label,
                    reply.message() + ". Check the user, the password and the LOAD privilege");
        }
    }

    private Optional<String> miscount(Reply reply, long sent) {
        long loaded = reply.number("NumberLoadedRows");
        return loaded == sent && reply.number("NumberFilteredRows") <= 0 && reply.number("NumberUnselectedRows") <= 0
                ? Optional.empty()
                : Optional.of("Doris loaded " + loaded + " of the " + sent + " rows sent, and filtered "
                        + Math.max(0, reply.number("NumberFilteredRows")) + firstBadRow(reply));
    }

    // The log is asked of the BE that answered, whatever host the reply names.
    private String firstBadRow(Reply reply) {
        Matcher log = ERROR_LOG.matcher(reply.text("ErrorURL"));
        if (!log.matches()) {
            return "";
        }
        String place = ". The bad rows are listed at http://" + reply.from() + log.group(1);
        try {
            String first =
                    http.page(reply.from(), log.group(1)).lines().findFirst().orElse("");
            return ". " + first.substring(0, Math.min(first.length(), 500)) + place;
        } catch (IOException e) {
            return place;
        }
    }

    /** Waits before any attempt but the first, and returns false once the write is cancelled. */
    private boolean pause(int attempt) {
        long millis =
                attempt == 0 ? 0 : Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << Math.min(attempt - 1, 10));
        try {
            return !cancelled.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    static BraidException failure(ErrorCode code, String label, String problem) {
        return new BraidException(code, "Stream Load with label " + label + " failed: " + problem);
    }

    private static String encoded(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }
}
