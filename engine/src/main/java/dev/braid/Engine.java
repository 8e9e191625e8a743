package dev.braid;

import dev.braid.catalog.Catalogs;
import dev.braid.statement.Services;
import dev.braid.statement.SessionState;
import java.util.Optional;

/** A running {@link Braid}. */
final class Engine implements Braid {
    private final Services services;
    private final Activities activities;
    private final SessionState defaults;
    private final Optional<Metrics> metrics;

    Engine(Services services, Activities activities) {
        this.services = services;
        this.activities = activities;
        this.defaults = SessionState.initial(DEFAULT_USER, services.settings());
        this.metrics = services.settings().isJmxEnabled()
                ? Optional.of(Metrics.publish(services, activities))
                : Optional.empty();
    }

    @Override
    public Session openSession() {
        return openSession(DEFAULT_USER);
    }

    @Override
    public Session openSession(String user) {
        activities.checkOpen();
        return new EngineSession(services, activities, defaults.forUser(user));
    }

    @Override
    public void close() {
        if (activities.close()) {
            metrics.ifPresent(Metrics::withdraw);
            Catalogs catalogs = services.catalogs();
            try (catalogs) {
                services.runner().close();
            }
        }
    }
}
