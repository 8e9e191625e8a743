package dev.braid.plugin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of SHOW PLUGINS.
 *
 * @param name the plugin's name, or its file's if it does not load
 * @param urls the prefixes of the URLs that it takes
 * @param problem why it cannot be used, if so
 */
public record PluginStatus(
        String name,
        String location,
        List<String> urls,
        @Nullable String problem) {}
