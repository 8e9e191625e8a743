package dev.braid.plugin;

import dev.braid.spi.Connections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.slf4j.LoggerFactory;

/** Shares one class loader among the catalogs whose jars have the same content, and closes it after the last. */
final class Loaders {
    private final Map<List<Path>, Shared> open = new HashMap<>();

    /** The loader for some jars of the {@link JarCache}, whose paths stand for their content. */
    synchronized Shared acquire(List<Path> jars) throws IOException {
        Shared shared = open.get(jars);
        if (shared == null) {
            shared = new Shared(jars, new IsolatedLoader(jars));
            open.put(jars, shared);
        }
        shared.users++;
        return shared;
    }

    /** A loader, which each user releases once. */
    final class Shared {
        private final List<Path> jars;
        private final IsolatedLoader loader;
        private volatile Connections unloader = Connections.STANDARD;
        private int users;

        private Shared(List<Path> jars, IsolatedLoader loader) {
            this.jars = jars;
            this.loader = loader;
        }

        ClassLoader loader() {
            return loader;
        }

        void unloadWith(Connections connections) {
            unloader = connections;
        }

        void release() {
            synchronized (Loaders.this) {
                if (--users > 0) {
                    return;
                }
                open.remove(jars);
            }
            try (loader) {
                try {
                    // The program's drivers are registered by the first look at DriverManager, from the context loader.
                    ContextLoader.call(Loaders.class.getClassLoader(), () -> {
                        loader.deregisterDrivers();
                        return true;
                    });
                } finally {
                    ContextLoader.call(loader, Executors.callable(unloader::unloadDriver));
                }
            } catch (Exception | Error e) {
                LoggerFactory.getLogger(Loaders.class).warn("The class loader for {} may not be freed", jars, e);
            }
        }
    }
}
