package dev.braid.testkit.server;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The one server of each kind that a JVM's tests share. */
final class SharedServers {
    private static final Map<ServerKind, TestServer> SERVERS = new ConcurrentHashMap<>();

    private SharedServers() {}

    static TestServer get(ServerKind kind) {
        return SERVERS.computeIfAbsent(
                kind,
                missing -> new StandingServer(missing)
                        .find()
                        .orElseGet(() -> missing.startPrivate().server()));
    }
}
