package dev.braid.catalog;

import dev.braid.plugin.InstalledPlugin;
import dev.braid.plugin.Plugins;
import java.sql.Connection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plugins that may take a catalog.
 *
 * @param usual the one that takes it unless another recognises the server
 * @param sharers those others
 * @param owner the one that serves the URL, whose refusals hold even if the catalog names another
 */
record PluginChoice(InstalledPlugin usual, List<InstalledPlugin> sharers, InstalledPlugin owner) {
    /** A catalog that once had a plugin, the recorded one, does not slip into the standard dialect without it. */
    static PluginChoice of(Plugins plugins, CatalogProperties properties, @Nullable String recorded) {
        InstalledPlugin owner = plugins.serving(properties.getUrl());
        if (properties.getPlugin() != null) {
            return new PluginChoice(plugins.named(properties.getPlugin()), List.of(), owner);
        }
        InstalledPlugin usual = recorded != null && owner.isStandard() ? plugins.named(recorded) : owner;
        return new PluginChoice(usual, plugins.sharing(properties.getUrl()), owner);
    }

    /** The plugin that makes the first connection. One that has its own among the given properties may need them for it. */
    InstalledPlugin first(Set<String> given) {
        return sharers.stream()
                .filter(sharer -> usual.isStandard()
                        || sharer.info().properties().stream()
                                .anyMatch(name -> given.contains(name)
                                        && !CatalogProperties.names().contains(name)))
                .findFirst()
                .orElse(usual);
    }

    InstalledPlugin forServer(Connection connection) throws Exception {
        for (InstalledPlugin sharer : sharers) {
            if (sharer.ask(plugin -> plugin.recognises(connection))) {
                return sharer;
            }
        }
        return usual;
    }

    List<String> driverClasses(String url) {
        return Stream.concat(Stream.of(usual, owner), sharers.stream())
                .flatMap(plugin -> plugin.claims(url))
                .flatMap(claim -> claim.driverClasses().stream())
                .distinct()
                .toList();
    }

    List<String> properties() {
        return Stream.concat(Stream.of(usual), sharers.stream())
                .flatMap(plugin -> plugin.info().properties().stream())
                .toList();
    }
}
