package dev.braid.hana;

import dev.braid.spi.Connections;
import java.util.Map;
import java.util.Set;

/** The driver's properties. */
final class HanaConnections implements Connections {
    @Override
    public Map<String, String> defaults() {
        // A silent reconnection would lose the open transaction.
        return Map.of("connectTimeout", "10000", "reconnect", "false");
    }

    @Override
    public Set<String> unsafeProperties() {
        return Set.of("traceFile", "sslKeyManager", "sslTrustManager");
    }
}
