package dev.braid.spi;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the engine knows of a plugin before it loads a driver.
 *
 * @param name the value of the catalog property {@code plugin}, in lower case
 * @param spiVersion always {@link Plugin#SPI_VERSION}
 * @param urls the JDBC URLs served
 * @param properties the names of the plugin's own catalog properties
 */
public record PluginInfo(String name, int spiVersion, List<Url> urls, List<String> properties) {
    /**
     * A kind of JDBC URL.
     *
     * @param prefix how it starts, such as {@code jdbc:sqlite:}
     * @param driverClasses the drivers that take it, best first
     * @param shared whether it is another database's URL, so that {@link Plugin#recognises} decides
     */
    public record Url(String prefix, List<String> driverClasses, boolean shared) {}

    public static PluginInfo of(String name, int spiVersion) {
        return new PluginInfo(name, spiVersion, List.of(), List.of());
    }

    /** Claims the URLs with a prefix. */
    public PluginInfo serving(String urlPrefix, String... driverClasses) {
        return with(new Url(urlPrefix, List.of(driverClasses), false));
    }

    /** Claims the URLs with a prefix only where {@link Plugin#recognises} the server. */
    public PluginInfo sharing(String urlPrefix, String... driverClasses) {
        return with(new Url(urlPrefix, List.of(driverClasses), true));
    }

    /** Accepts these catalog properties too. Their values reach the plugin through {@link CatalogContext}. */
    public PluginInfo accepting(List<String> names) {
        return new PluginInfo(
                name,
                spiVersion,
                urls,
                Stream.concat(properties.stream(), names.stream()).toList());
    }

    private PluginInfo with(Url url) {
        return new PluginInfo(
                name, spiVersion, Stream.concat(urls.stream(), Stream.of(url)).toList(), properties);
    }
}
