package dev.braid.jdbc;

import dev.braid.Braid;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** One engine for each home, for as long as anyone has a share in it. */
final class SharedEngines {
    private record Running(Braid engine, Set<Share> shares) {}

    private final Map<String, Running> byHome = new HashMap<>();

    /** A share in the engine of a home, however its path is spelled. An empty path means no home. */
    Share share(String path) {
        String home = path.isEmpty() ? path : realPath(path);
        synchronized (byHome) {
            Running running = byHome.computeIfAbsent(home, key -> new Running(start(key), new HashSet<>()));
            Share share = new Share(home, running);
            running.shares().add(share);
            return share;
        }
    }

    private static Braid start(String home) {
        return (home.isEmpty() ? Braid.builder() : Braid.builder().home(Path.of(home))).build();
    }

    private static String realPath(String path) {
        try {
            return Path.of(path).toRealPath().toString();
        } catch (IOException | InvalidPathException e) {
            // What follows ? or ; in a mistaken URL may be a password.
            String shown = path.replaceFirst("(?s)([?;]).*", "$1...");
            throw new BraidException(
                    ErrorCode.CONNECTION_FAILED,
                    "The home '" + shown + "' is not a directory. Create it, or correct the URL: jdbc:braid:<home>");
        }
    }

    /** Keeps an engine running. Closing it twice is harmless. */
    final class Share implements AutoCloseable {
        private final String home;
        private final Running running;

        private Share(String home, Running running) {
            this.home = home;
            this.running = running;
        }

        Braid engine() {
            return running.engine();
        }

        @Override
        public void close() {
            synchronized (byHome) {
                if (!running.shares().remove(this) || !running.shares().isEmpty()) {
                    return;
                }
                byHome.remove(home);
            }
            running.engine().close();
        }
    }
}
