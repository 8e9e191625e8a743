package dev.braid.plugin;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;

/** Reads and writes the places that drivers come from. */
final class Locations {
    private Locations() {}

    static boolean isFileName(String text) {
        return text.chars().noneMatch(c -> c == '/' || c == '\\' || c == ':' || c == 0);
    }

    /** An absolute path, or a file, HTTP or HTTPS address, in which spaces may stand as they are. */
    static URI parse(String property, String text) {
        try {
            if (!text.matches("(?s)\\w{2,}:.*") && Path.of(text).isAbsolute()) {
                return Path.of(text).toUri();
            }
            URI location = URI.create(text.replace(" ", "%20"));
            if (isFile(location)) {
                return Path.of(location).toUri();
            }
            if (isWeb(location)) {
                return location;
            }
        } catch (IllegalArgumentException e) {
            throw malformed(property);
        }
        throw malformed(property);
    }

    static boolean isFile(URI location) {
        return "file".equalsIgnoreCase(location.getScheme());
    }

    static boolean isWeb(URI location) {
        return String.valueOf(location.getScheme()).toLowerCase(Locale.ROOT).matches("https?")
                && location.getHost() != null
                && location.getUserInfo() == null;
    }

    /** A location without its query, which may hold a token. */
    static String show(URI location) {
        return location.toString().replaceFirst("[?#].*", "");
    }

    private static BraidException malformed(String property) {
        return new BraidException(
                ErrorCode.INVALID_PROPERTY,
                property + " has a malformed location. Write file:///absolute/path, or an http:// or https:// address "
                        + "without a user name");
    }
}
