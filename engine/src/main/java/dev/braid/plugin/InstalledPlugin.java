package dev.braid.plugin;

import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A plugin that catalogs can use. Two are equal only if they run the same code. */
public sealed interface InstalledPlugin {
    PluginInfo info();

    /** Something that a plugin can answer without a driver of its own. */
    @FunctionalInterface
    interface Question<T> {
        T answer(Plugin plugin) throws SQLException;
    }

    <T> T ask(Question<T> question) throws Exception;

    /** Whether this is the plugin for the URLs that no other claims. */
    default boolean isStandard() {
        return equals(StandardPlugin.INSTALLED);
    }

    default String name() {
        return info().name();
    }

    /** The plugin's claims on a URL. */
    default Stream<PluginInfo.Url> claims(String url) {
        return info().urls().stream()
                .filter(claim -> url.regionMatches(
                        true, 0, claim.prefix(), 0, claim.prefix().length()));
    }

    /** A plugin from the embedding program's class path. */
    record Supplied(Plugin plugin) implements InstalledPlugin {
        @Override
        public PluginInfo info() {
            return plugin.info();
        }

        @Override
        public <T> T ask(Question<T> question) throws SQLException {
            return question.answer(plugin);
        }
    }

    /** A plugin from the plugins directory, which each catalog loads anew beside its driver. */
    record Packaged(PluginInfo info, String className, List<FileStamp> jars) implements InstalledPlugin {
        @Override
        public <T> T ask(Question<T> question) throws Exception {
            try (IsolatedLoader loader =
                    new IsolatedLoader(jars.stream().map(FileStamp::path).toList())) {
                return question.answer(instance(loader));
            }
        }

        Plugin instance(ClassLoader loader) throws ReflectiveOperationException {
            return loader.loadClass(className)
                    .asSubclass(Plugin.class)
                    .getConstructor()
                    .newInstance();
        }
    }
}
