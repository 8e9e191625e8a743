package dev.braid.catalog;

import dev.braid.plugin.Drivers;
import dev.braid.plugin.Plugins;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What all the catalogs of an engine share. */
record Installation(
        Settings settings, Plugins plugins, Drivers drivers, Function<String, @Nullable String> environment) {}
