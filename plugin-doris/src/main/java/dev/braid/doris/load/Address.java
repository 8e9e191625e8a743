package dev.braid.doris.load;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An FE or a BE. It never holds an account, so it is safe to show. */
record Address(boolean tls, String host, int port) {
    private static final String HOST_AND_PORT = "([\\w.-]+|\\[[0-9A-Fa-f:.]+]):(\\d{1,5})";
    private static final Pattern GIVEN = Pattern.compile("(?:(https?)://)?" + HOST_AND_PORT + "/?");
    private static final Pattern LOCATION = Pattern.compile("(https?)://(?:.*@)?" + HOST_AND_PORT + "(?:/[^@]*)?");

    static List<Address> list(String property, String text) {
        return Stream.of(text.split(","))
                .filter(item -> !item.isBlank())
                .map(item -> of(GIVEN.matcher(item.strip()))
                        .orElseThrow(
                                () -> JsonText.invalid(property, "it must be host:port, with commas between several")))
                .toList();
    }

    /** The server in a URL, whose account may hold any character. */
    static Optional<Address> in(String url) {
        return of(LOCATION.matcher(url));
    }

    private static Optional<Address> of(Matcher parts) {
        return parts.matches() && Integer.parseInt(parts.group(3)) <= 0xFFFF
                ? Optional.of(
                        new Address("https".equals(parts.group(1)), parts.group(2), Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
