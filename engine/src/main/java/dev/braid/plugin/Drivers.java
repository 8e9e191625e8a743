package dev.braid.plugin;

import dev.braid.plugin.DriverFiles.DriverFile;
import dev.braid.spi.Plugin;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Finds the driver that a catalog asks for, and loads it together with the catalog's plugin. */
public final class Drivers implements AutoCloseable {
    private final Plugins plugins;
    private final JarCache cache;
    private final DriverFiles files;
    private final @Nullable Path libraries;
    private final Loaders loaders = new Loaders();

    /**
     * Reads nothing yet. Any directory may be missing.
     *
     * @param libraries the jars that go into every catalog's class loader
     * @param cache where copies of jars are kept; if null, in a temporary directory
     */
    public Drivers(
            Plugins plugins,
            @Nullable Path drivers,
            @Nullable Path libraries,
            @Nullable Path cache,
            SecurePath securePath) {
        this.plugins = plugins;
        this.cache = new JarCache(cache);
        this.files = new DriverFiles(drivers, securePath, this.cache);
        this.libraries = libraries;
    }

    /** Loads a plugin and its driver. The caller closes the result. */
    public LoadedPlugin load(InstalledPlugin plugin, DriverRequest request) {
        try {
            if (request.driverUrl() != null) {
                DriverFile file = files.fetch(request.driverUrl(), request);
                return fromFile(plugin, request, file).orElseThrow(() -> wrongClass(request, file));
            }
            return search(plugin, request).orElseThrow(() -> notFound(request));
        } catch (BraidException e) {
            throw e;
        } catch (Exception | Error e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            String remedy = cause instanceof NoClassDefFoundError ? ". Put the library that has it in custom_lib" : "";
            throw new BraidException(ErrorCode.DRIVER_ERROR, "Cannot load the driver: " + cause + remedy, e);
        }
    }

    /** The jars of some plugins, of a loaded driver and of the libraries, by the places that they would have in a home. */
    public Map<String, Path> jars(List<InstalledPlugin> used, @Nullable DriverRecord driver) throws IOException {
        Map<String, Path> jars = new TreeMap<>();
        for (InstalledPlugin plugin : used) {
            if (plugin instanceof InstalledPlugin.Packaged packaged) {
                String directory = "plugins/" + used.indexOf(plugin) + "/";
                packaged.jars().forEach(jar -> jars.put(directory + Directories.name(jar.path()), jar.path()));
            }
        }
        if (driver != null) {
            JarCache.Jar copy = cache.find(driver.sha256()).orElseThrow(() -> new NoSuchFileException(driver.origin()));
            jars.put("jdbc_drivers/" + driver.copyName(), copy.path());
        }
        Directories.jars(libraries).forEach(jar -> jars.put("custom_lib/" + Directories.name(jar), jar));
        return jars;
    }

    @Override
    public void close() {
        try {
            cache.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(Drivers.class).warn("Cannot delete the temporary copies of jars", e);
        }
    }

    private Optional<LoadedPlugin> search(InstalledPlugin plugin, DriverRequest request) throws Exception {
        // A program's own plugin may link to the driver beside it, so that one comes before any jar.
        boolean classPathFirst = !plugin.isStandard();
        Optional<LoadedPlugin> found = classPathFirst ? fromClassPath(plugin, request) : Optional.empty();
        if (found.isEmpty()) {
            found = fromDirectory(plugin, request);
        }
        return found.isPresent() || classPathFirst ? found : fromClassPath(plugin, request);
    }

    private Optional<LoadedPlugin> fromDirectory(InstalledPlugin plugin, DriverRequest request) throws Exception {
        List<Path> jars = files.installed();
        DriverRecord recorded = request.recorded();
        List<Path> candidates = jars.stream()
                .filter(jar -> recorded != null && Directories.name(jar).equals(recorded.origin()))
                .toList();
        if (candidates.isEmpty() && request.classes().isEmpty()) {
            List<String> claimed =
                    plugins.serving(request.jdbcUrl()).equals(plugin) ? plugins.driverClasses() : List.of();
            candidates = DriverJars.candidates(request.jdbcUrl(), jars, claimed);
        } else if (candidates.isEmpty()) {
            candidates = request.classes().stream()
                    .flatMap(name -> DriverJars.holding(name, jars).stream())
                    .limit(1)
                    .toList();
        }
        for (Path jar : candidates) {
            Optional<LoadedPlugin> loaded = fromFile(plugin, request, files.fetch(Directories.name(jar), request));
            if (loaded.isPresent()) {
                return loaded;
            }
        }
        return Optional.empty();
    }

    private Optional<LoadedPlugin> fromClassPath(InstalledPlugin installed, DriverRequest request) throws Exception {
        if (!(installed instanceof InstalledPlugin.Supplied supplied) || request.checksum() != null) {
            return Optional.empty();
        }
        ClassLoader loader = supplied.plugin().getClass().getClassLoader();
        List<String> classes = request.classes().isEmpty()
                ? ServiceLoader.load(Driver.class, loader).stream()
                        .map(driver -> driver.type().getName())
                        .toList()
                : request.classes();
        return driver(loader, classes, request).map(driver -> new LoadedPlugin(supplied.plugin(), driver, null, null));
    }

    private Optional<LoadedPlugin> fromFile(InstalledPlugin installed, DriverRequest request, DriverFile file)
            throws Exception {
        List<String> classes = new ArrayList<>(request.classes());
        if (request.driverClass() == null) {
            classes.addAll(DriverJars.declared(file.jar().path()));
        }
        Loaders.Shared shared = loaders.acquire(classPath(installed, file));
        Optional<LoadedPlugin> loaded = Optional.empty();
        try {
            loaded = ContextLoader.call(shared.loader(), () -> {
                Plugin plugin = instance(installed, shared.loader());
                return driver(shared.loader(), classes, request)
                        .map(driver -> new LoadedPlugin(plugin, driver, file.toRecord(), shared));
            });
            return loaded;
        } finally {
            if (loaded.isEmpty()) {
                shared.release();
            }
        }
    }

    private List<Path> classPath(InstalledPlugin plugin, DriverFile driver) throws IOException {
        List<Path> jars = new ArrayList<>();
        if (plugin instanceof InstalledPlugin.Packaged packaged) {
            for (FileStamp jar : packaged.jars()) {
                jars.add(cache.add(jar.path()).path());
            }
        }
        jars.add(driver.jar().path());
        for (Path jar : Directories.jars(libraries)) {
            jars.add(cache.add(jar).path());
        }
        return jars;
    }

    private static Plugin instance(InstalledPlugin installed, ClassLoader loader) throws ReflectiveOperationException {
        return installed instanceof InstalledPlugin.Packaged packaged
                ? packaged.instance(loader)
                : ((InstalledPlugin.Supplied) installed).plugin();
    }

    /** The first of some classes that is a driver and, unless it was asked for by name, takes the URL. */
    private static Optional<Driver> driver(ClassLoader loader, List<String> classes, DriverRequest request)
            throws ReflectiveOperationException, SQLException {
        for (String name : classes) {
            if (loader.getResource(DriverJars.classFile(name)) != null
                    && Driver.class.isAssignableFrom(loader.loadClass(name))) {
                Driver driver = loader.loadClass(name)
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
                if (request.classes().contains(name) || driver.acceptsURL(request.jdbcUrl())) {
                    return Optional.of(driver);
                }
            }
        }
        return Optional.empty();
    }

    private static BraidException wrongClass(DriverRequest request, DriverFile file) {
        Path jar = file.jar().path();
        List<String> offered = Stream.concat(
                        DriverJars.declared(jar).stream(),
                        request.usualClasses().stream().filter(name -> DriverJars.has(jar, name)))
                .toList();
        String wanted = request.driverClass();
        String problem = wanted == null ? "no driver for this jdbc_url" : "no driver class '" + wanted + "'";
        String remedy = wanted == null || offered.isEmpty()
                ? "Check that it is the right file, and a whole jar"
                : "Set driver_class to '" + Nearest.name(wanted, offered).orElse(offered.get(0)) + "', or leave it out";
        return new BraidException(
                ErrorCode.DRIVER_ERROR, "The file " + file.origin() + " has " + problem + ". " + remedy);
    }

    private BraidException notFound(DriverRequest request) {
        String wanted = request.driverClass();
        List<String> known = new ArrayList<>(request.usualClasses());
        files.installed().forEach(jar -> known.addAll(DriverJars.declared(jar)));
        String problem = request.classes().isEmpty()
                ? "No plugin and no driver takes this jdbc_url"
                : "The driver class " + request.classes().get(0) + " was not found";
        String hint = wanted == null || known.contains(wanted) ? "" : Nearest.hint(wanted, known);
        return new BraidException(ErrorCode.DRIVER_ERROR, problem + ". " + files.remedy() + hint);
    }
}
