package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import io.airlift.configuration.Config;
import java.util.Map;
import java.util.Set;

/** What a catalog's properties say about its connections. It is public only so that Airlift can bind it. */
@SuppressWarnings("UnnecessaryQualifier") // Airlift reads @Config; Guice has no part in it.
public final class PoolProperties {
    /** The shortest lifetime and keep-alive period that HikariCP takes. */
    static final int SHORTEST_PERIOD_MILLIS = 30_000;

    private static final Binding BINDING = new Binding(PoolProperties.class);

    private int minSize = 1;
    private int maxSize = 10;
    private int maxWaitMillis = 5000;
    private int maxLifeMillis = 1_800_000;
    private boolean keepAlive;
    private int connectTimeoutMillis = 30_000;
    private int metadataTimeoutMillis = 60_000;

    static PoolProperties bind(Map<String, String> values) {
        PoolProperties properties = new PoolProperties();
        BINDING.fill(properties, values);
        if (properties.minSize > properties.maxSize) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "connection_pool_min_size (" + properties.minSize + ") is above connection_pool_max_size ("
                            + properties.maxSize + ")");
        }
        return properties;
    }

    static Set<String> names() {
        return BINDING.names();
    }

    public int getMinSize() {
        return minSize;
    }

    @Config("connection_pool_min_size")
    public void setMinSize(int connections) {
        minSize = Binding.atLeast(0, connections);
    }

    public int getMaxSize() {
        return maxSize;
    }

    @Config("connection_pool_max_size")
    public void setMaxSize(int connections) {
        Binding.require(connections >= 1 && connections <= 10_000, "it must be from 1 to 10000");
        maxSize = connections;
    }

    public int getMaxWaitMillis() {
        return maxWaitMillis;
    }

    @Config("connection_pool_max_wait_time")
    public void setMaxWaitMillis(int millis) {
        maxWaitMillis = Binding.atLeast(0, millis);
    }

    public int getMaxLifeMillis() {
        return maxLifeMillis;
    }

    @Config("connection_pool_max_life_time")
    public void setMaxLifeMillis(int millis) {
        maxLifeMillis = Binding.atLeast(SHORTEST_PERIOD_MILLIS, millis);
    }

    public boolean isKeepAlive() {
        return keepAlive;
    }

    @Config("connection_pool_keep_alive")
    public void setKeepAlive(boolean enabled) {
        keepAlive = enabled;
    }

    public int getConnectTimeoutMillis() {
        return connectTimeoutMillis;
    }

    @Config("connect_timeout_ms")
    public void setConnectTimeoutMillis(int millis) {
        connectTimeoutMillis = Binding.atLeast(1, millis);
    }

    public int getMetadataTimeoutMillis() {
        return metadataTimeoutMillis;
    }

    @Config("metadata_timeout_ms")
    public void setMetadataTimeoutMillis(int millis) {
        metadataTimeoutMillis = Binding.atLeast(1, millis);
    }
}
