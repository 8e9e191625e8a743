package dev.braid;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Provider;
import com.google.inject.ProvisionException;
import com.google.inject.Scopes;
import dev.braid.access.AccessControl;
import dev.braid.catalog.Catalogs;
import dev.braid.catalog.Settings;
import dev.braid.execution.Resources;
import dev.braid.execution.Runner;
import dev.braid.plan.Planner;
import dev.braid.spi.Plugin;
import dev.braid.spi.data.BraidException;
import dev.braid.statement.Services;
import java.util.List;
import java.util.function.Consumer;

/**
 * Wires an engine. Each part is made when it is first needed, and by a plain provider: for annotated constructors and
 * methods Guice generates classes, which slows the start and makes newer JVMs print a warning.
 */
final class EngineModule extends AbstractModule {
    private final Settings settings;
    private final List<Plugin> plugins;
    private final AccessControl access;
    private final List<Consumer<FinishedStatement>> listeners;

    EngineModule(
            Settings settings,
            List<Plugin> plugins,
            AccessControl access,
            List<Consumer<FinishedStatement>> listeners) {
        this.settings = settings;
        this.plugins = List.copyOf(plugins);
        this.access = access;
        this.listeners = List.copyOf(listeners);
    }

    Engine start() {
        try {
            return Guice.createInjector(this).getInstance(Engine.class);
        } catch (ProvisionException e) {
            throw e.getCause() instanceof BraidException cause ? cause : e;
        }
    }

    @Override
    protected void configure() {
        binder().requireExplicitBindings();
        Provider<Catalogs> catalogs = part(Catalogs.class, () -> new Catalogs(settings, plugins));
        Provider<Planner> planner = part(Planner.class, Planner::new);
        Provider<Runner> runner = part(Runner.class, () -> new Runner(Resources.of(settings)));
        Provider<Services> services =
                part(Services.class, () -> new Services(settings, catalogs.get(), access, planner::get, runner.get()));
        Provider<Activities> activities = part(Activities.class, () -> new Activities(listeners));
        part(Engine.class, () -> new Engine(services.get(), activities.get()));
    }

    private <T> Provider<T> part(Class<T> type, Provider<T> maker) {
        bind(type).toProvider(maker).in(Scopes.SINGLETON);
        return getProvider(type);
    }
}
