package dev.braid.testkit.standin;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Connects to a {@link StandIn}. */
public final class StandInDriver extends org.h2.Driver {
    @Override
    public boolean acceptsURL(String url) {
        return StandIn.BY_URL.containsKey(url);
    }

    @Override
    public @Nullable Connection connect(String url, Properties ignored) throws SQLException {
        StandIn server = StandIn.BY_URL.get(url);
        return server == null ? null : server.connect();
    }
}
