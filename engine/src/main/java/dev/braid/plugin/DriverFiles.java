package dev.braid.plugin;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fetches a driver's jar from where a catalog says it is, and checks that it is allowed and unchanged. */
final class DriverFiles {
    private static final int MAX_REDIRECTS = 10;
    private static final int TIMEOUT_MILLIS = 30_000;

    private final @Nullable Path directory;
    private final SecurePath securePath;
    private final JarCache cache;

    /** A checked jar, and where it came from. */
    record DriverFile(JarCache.Jar jar, String origin) {
        DriverRecord toRecord() {
            return new DriverRecord(origin, jar.sha256());
        }
    }

    DriverFiles(@Nullable Path directory, SecurePath securePath, JarCache cache) {
        this.directory = directory;
        this.securePath = securePath;
        this.cache = cache;
    }

    DriverFile fetch(String location, DriverRequest request) throws IOException {
        DriverFile file = read(location, request);
        if (request.checksum() != null) {
            request.checksum().verify(file.jar(), file.origin());
        }
        DriverRecord recorded = request.recorded();
        if (recorded != null
                && (request.driverUrl() != null || recorded.origin().equals(file.origin()))
                && !recorded.sha256().equals(file.jar().sha256())) {
            throw new BraidException(
                    ErrorCode.DRIVER_ERROR,
                    "The driver " + file.origin() + " has changed since the catalog was created. If you trust the new "
                            + "file, use ALTER CATALOG to set checksum to sha256:"
                            + file.jar().sha256());
        }
        return file;
    }

    /** The jars in the drivers directory. */
    List<Path> installed() {
        return Directories.jars(directory);
    }

    /** What to do when no jar has the driver. */
    String remedy() {
        return directory == null
                ? "Put the driver on the class path, or set driver_url to its file:// address"
                : "Put the driver's jar in " + directory + ", or set driver_url to its address";
    }

    private DriverFile read(String location, DriverRequest request) throws IOException {
        if (Locations.isFileName(location)) {
            return local(directory == null ? null : directory.resolve(location), location);
        }
        URI address = Locations.parse("driver_url", location);
        boolean hasChecksum = request.checksum() != null;
        securePath.check(address, hasChecksum);
        if (Locations.isFile(address)) {
            return local(Path.of(address), address.toString());
        }
        DriverRecord recorded = request.recorded();
        Optional<JarCache.Jar> kept = recorded == null ? Optional.empty() : cache.find(recorded.sha256());
        if (recorded == null || kept.isEmpty()) {
            return download(address, hasChecksum);
        }
        securePath.check(Locations.parse("driver_url", recorded.origin()), hasChecksum);
        return new DriverFile(kept.get(), recorded.origin());
    }

    private DriverFile local(@Nullable Path file, String origin) throws IOException {
        if (file == null || !Files.isRegularFile(file)) {
            String hint = Nearest.hint(
                    origin, installed().stream().map(Directories::name).toList());
            throw new BraidException(
                    ErrorCode.DRIVER_ERROR, "There is no driver file " + origin + ". " + remedy() + hint);
        }
        return new DriverFile(cache.add(file), origin);
    }

    private DriverFile download(URI start, boolean hasChecksum) throws IOException {
        URI address = start;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpURLConnection http = (HttpURLConnection) address.toURL().openConnection();
            try {
                http.setInstanceFollowRedirects(false);
                http.setConnectTimeout(TIMEOUT_MILLIS);
                http.setReadTimeout(TIMEOUT_MILLIS);
                int status = http.getResponseCode();
                if (status == HttpURLConnection.HTTP_OK) {
                    return new DriverFile(receive(http), Locations.show(address));
                }
                String next = http.getHeaderField("Location");
                if (status / 100 != 3 || next == null || !Locations.isWeb(address.resolve(next))) {
                    throw new IOException("the server answered with status " + status);
                }
                address = address.resolve(next);
            } catch (IOException | IllegalArgumentException e) {
                throw failedDownload(address, e.toString());
            } finally {
                http.disconnect();
            }
            securePath.check(address, hasChecksum);
        }
        throw failedDownload(start, "too many redirects");
    }

    private JarCache.Jar receive(HttpURLConnection http) throws IOException {
        try (InputStream body = http.getInputStream()) {
            JarCache.Jar jar = cache.add(body);
            if (Files.size(jar.path()) < http.getContentLengthLong()) {
                throw new IOException("the transfer was cut short");
            }
            return jar;
        }
    }

    private static BraidException failedDownload(URI address, String cause) {
        return new BraidException(
                ErrorCode.DRIVER_ERROR, "Cannot download the driver " + Locations.show(address) + ": " + cause);
    }
}
