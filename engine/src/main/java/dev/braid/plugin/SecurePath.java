package dev.braid.plugin;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The setting {@code jdbc_driver_secure_path}: the places, other than the drivers directory, that drivers may be in. */
public final class SecurePath {
    private final List<URI> prefixes = new ArrayList<>();
    private final boolean anywhere;

    /** Reads prefixes separated by semicolons, where {@code *} stands for any place. */
    public SecurePath(String setting) {
        boolean star = false;
        for (String entry : setting.split(";", -1)) {
            if (entry.strip().equals("*")) {
                star = true;
            } else if (!entry.isBlank()) {
                prefixes.add(Locations.parse("jdbc_driver_secure_path", entry.strip()));
            }
        }
        this.anywhere = star;
    }

    /** Refuses a location, unless it may be read. */
    void check(URI location, boolean hasChecksum) throws IOException {
        for (URI prefix : prefixes) {
            if (covers(prefix, location)) {
                return;
            }
        }
        if (!anywhere) {
            throw refusal(
                    location,
                    "is outside jdbc_driver_secure_path. Put the jar in the drivers directory and give "
                            + "its file name, or add its place to that setting");
        }
        if (location.getScheme().equalsIgnoreCase("http") && !hasChecksum) {
            throw refusal(
                    location,
                    "would come over plain HTTP. Use HTTPS, give the catalog a checksum, or add the "
                            + "address to jdbc_driver_secure_path");
        }
    }

    private static boolean covers(URI prefix, URI location) throws IOException {
        if (!prefix.getScheme().equalsIgnoreCase(location.getScheme())) {
            return false;
        }
        if (Locations.isFile(location)) {
            return real(Path.of(location)).startsWith(real(Path.of(prefix)));
        }
        String path = location.normalize().getPath();
        String directory = prefix.normalize().getPath().replaceFirst("/$", "") + "/";
        // Servers differ in what they take for a step upwards, so whatever is left of one after decoding is refused.
        boolean climbs = path.matches("(?s).*([/\\\\]\\.\\.|%).*");
        return server(prefix).equals(server(location)) && (path + "/").startsWith(directory) && !climbs;
    }

    private static Path real(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file.normalize();
    }

    private static String server(URI address) throws IOException {
        int port = address.getPort() < 0 ? address.toURL().getDefaultPort() : address.getPort();
        return address.getHost().toLowerCase(Locale.ROOT) + ":" + port;
    }

    private static BraidException refusal(URI location, String reason) {
        return new BraidException(ErrorCode.DRIVER_ERROR, "The driver " + Locations.show(location) + " " + reason);
    }
}
