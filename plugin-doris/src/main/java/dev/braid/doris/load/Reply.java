package dev.braid.doris.load;

import java.util.Map;
import java.util.Objects;

/** What a server answered. An FE's refusals and the replies about transactions have lower-case keys. */
record Reply(Address from, int httpStatus, Map<?, ?> fields) {
    static Reply of(Address from, int httpStatus, String body) {
        return new Reply(from, httpStatus, JsonText.parse(body) instanceof Map<?, ?> fields ? fields : Map.of());
    }

    /** A field as text; empty if there is none. */
    String text(String name) {
        return Objects.toString(fields.get(name), "");
    }

    /** A field as a number; -1 if there is none. */
    long number(String name) {
        return fields.get(name) instanceof Number number ? number.longValue() : -1;
    }

    String status() {
        return text("Status") + text("status");
    }

    String message() {
        String message = (text("Message") + text("msg") + " " + text("data")).strip();
        return from + " said: " + (message.isEmpty() ? "HTTP " + httpStatus : message);
    }

    boolean refusesAccount() {
        return httpStatus == 401
                || httpStatus == 403
                || message().matches("(?is).*(access denied|unauthorized|authorization).*");
    }
}
