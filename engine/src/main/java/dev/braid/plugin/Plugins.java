package dev.braid.plugin;

import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.WriteJob;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Nearest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plugins of an engine. Each call looks at the directory again, and reads only the jars that have changed. */
public final class Plugins {
    private static final String SUPPLIED = "class path";

    private final @Nullable Path directory;
    private final List<Plugin> supplied;
    private Map<List<FileStamp>, List<Found>> inspected = Map.of();

    /** A usable plugin, or the reason why a place holds none. */
    private record Found(@Nullable InstalledPlugin plugin, PluginStatus status) {
        static Found of(InstalledPlugin plugin, String location) {
            PluginInfo info = plugin.info();
            List<String> urls = info.urls().stream().map(PluginInfo.Url::prefix).toList();
            Found found = new Found(plugin, new PluginStatus(info.name(), location, urls, null));
            return info.spiVersion() == Plugin.SPI_VERSION
                    ? found
                    : found.refused("It was built for SPI version " + info.spiVersion() + ", and this engine has "
                            + Plugin.SPI_VERSION + ". Rebuild it against this version of Braid");
        }

        static Found broken(Path location, String problem) {
            return new Found(
                    null, new PluginStatus(Directories.name(location), location.toString(), List.of(), problem));
        }

        Found refused(String problem) {
            return new Found(null, new PluginStatus(status.name(), status.location(), status.urls(), problem));
        }
    }

    /** A supplied plugin takes the place of one with the same name in the directory. */
    public Plugins(@Nullable Path directory, List<Plugin> supplied) {
        this.directory = directory;
        this.supplied = List.copyOf(supplied);
    }

    /** Every plugin, broken ones included. */
    public List<PluginStatus> statuses() {
        return scan().stream().map(Found::status).toList();
    }

    /** The plugin with a name; fails with the reason if there is none. */
    public InstalledPlugin named(String name) {
        if (name.equalsIgnoreCase(StandardPlugin.INSTALLED.name())) {
            return StandardPlugin.INSTALLED;
        }
        List<Found> all = scan();
        return usable(all)
                .filter(plugin -> plugin.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> {
                    List<String> broken = all.stream()
                            .map(Found::status)
                            .filter(status -> status.problem() != null)
                            .map(status -> status.location() + " does not load: " + status.problem())
                            .toList();
                    String remedy =
                            directory == null ? "Hand it to the engine's builder" : "Put its jar in " + directory;
                    return new BraidException(
                            ErrorCode.PLUGIN_ERROR,
                            "The plugin '" + name + "' is not installed. " + remedy
                                    + (broken.isEmpty() ? "" : ". " + String.join(". ", broken))
                                    + Nearest.hint(
                                            name,
                                            usable(all)
                                                    .map(InstalledPlugin::name)
                                                    .toList()));
                });
    }

    /** The plugin that serves the longest prefix of a URL, else the standard one. */
    public InstalledPlugin serving(String url) {
        return usable(scan())
                .filter(plugin -> prefixLength(plugin, url) > 0)
                .max(Comparator.comparingInt(plugin -> prefixLength(plugin, url)))
                .orElse(StandardPlugin.INSTALLED);
    }

    /** The plugins that take a URL if they recognise its server. */
    public List<InstalledPlugin> sharing(String url) {
        return usable(scan())
                .filter(plugin -> plugin.claims(url).anyMatch(PluginInfo.Url::shared))
                .toList();
    }

    /** What the first plugin that understands a job's writer block makes of it. */
    public WriteJob job(Map<String, String> writer) {
        for (InstalledPlugin installed : usable(scan()).toList()) {
            try {
                Optional<WriteJob> job = installed.ask(plugin -> plugin.job(writer));
                if (job.isPresent()) {
                    return job.get();
                }
            } catch (BraidException e) {
                throw e;
            } catch (Exception e) {
                throw new BraidException(
                        ErrorCode.PLUGIN_ERROR,
                        "The plugin " + installed.name() + " failed to read the job: "
                                + e.getClass().getName());
            }
        }
        throw new BraidException(
                ErrorCode.PLUGIN_ERROR,
                "No installed plugin takes this job.writer. Check its class, and see SHOW PLUGINS");
    }

    /** The driver classes that any plugin names. */
    List<String> driverClasses() {
        return usable(scan())
                .flatMap(plugin -> plugin.info().urls().stream())
                .flatMap(url -> url.driverClasses().stream())
                .toList();
    }

    private static int prefixLength(InstalledPlugin plugin, String url) {
        return plugin.claims(url)
                .filter(claim -> !claim.shared())
                .mapToInt(claim -> claim.prefix().length())
                .max()
                .orElse(0);
    }

    private static Stream<InstalledPlugin> usable(List<Found> all) {
        return all.stream().flatMap(found -> Stream.ofNullable(found.plugin()));
    }

    private synchronized List<Found> scan() {
        List<Found> all = new ArrayList<>();
        supplied.forEach(plugin -> all.add(Found.of(new InstalledPlugin.Supplied(plugin), SUPPLIED)));
        Map<List<FileStamp>, List<Found>> current = new HashMap<>();
        for (Path entry : Directories.entries(directory)) {
            try {
                List<FileStamp> jars = jars(entry);
                if (!jars.isEmpty()) {
                    List<Found> found = inspected.containsKey(jars) ? inspected.get(jars) : inspect(entry, jars);
                    current.put(jars, found);
                    all.addAll(found);
                }
            } catch (IOException | BraidException e) {
                all.add(Found.broken(entry, e.toString()));
            }
        }
        inspected = current;
        return withoutTwins(all);
    }

    private static List<FileStamp> jars(Path entry) throws IOException {
        List<FileStamp> jars = new ArrayList<>();
        for (Path jar : Files.isDirectory(entry) ? Directories.jars(entry) : List.of(entry)) {
            if (Directories.isJar(jar)) {
                jars.add(FileStamp.of(jar));
            }
        }
        return jars;
    }

    private static List<Found> inspect(Path location, List<FileStamp> jars) throws IOException {
        try (IsolatedLoader loader =
                new IsolatedLoader(jars.stream().map(FileStamp::path).toList())) {
            List<Found> found = new ArrayList<>();
            for (Plugin plugin : ServiceLoader.load(Plugin.class, loader)) {
                InstalledPlugin packaged = new InstalledPlugin.Packaged(
                        plugin.info(), plugin.getClass().getName(), jars);
                found.add(Found.of(packaged, location.toString()));
            }
            return found.isEmpty()
                    ? List.of(Found.broken(
                            location,
                            "It is damaged, or has no META-INF/services/" + Plugin.class.getName()
                                    + ". A driver belongs in jdbc_drivers"))
                    : found;
        } catch (RuntimeException | Error e) {
            return List.of(Found.broken(location, e + (e.getCause() == null ? "" : ": " + e.getCause())));
        }
    }

    private static List<Found> withoutTwins(List<Found> all) {
        Map<String, String> taken = new HashMap<>();
        List<Found> result = new ArrayList<>();
        for (Found found : all) {
            PluginStatus status = found.status();
            String first = found.plugin() == null ? null : taken.putIfAbsent(status.name(), status.location());
            result.add(first == null ? found : found.refused("A plugin of this name is already loaded from " + first));
        }
        return result;
    }
}
