package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** A catalog's properties in use: with environment references resolved, bound and checked. */
final class Configuration {
    private final Map<String, String> values = new LinkedHashMap<>();
    private final List<String> unset = new ArrayList<>();
    private final CatalogProperties properties;
    private final PoolProperties pool;

    /** A variable that is not set is let pass until it is needed, since the catalog may be meant for another process. */
    Configuration(Map<String, String> written, Function<String, @Nullable String> environment) {
        written.forEach((name, value) ->
                values.put(name, Secrets.REFERENCE.matcher(value).replaceAll(reference -> {
                    String resolved = environment.apply(reference.group(1));
                    if (resolved == null) {
                        unset.add(reference.group(1));
                    }
                    return Matcher.quoteReplacement(resolved == null ? reference.group() : resolved);
                })));
        try {
            this.properties = CatalogProperties.bind(values);
            this.pool = PoolProperties.bind(values);
        } catch (BraidException e) {
            throw unset.isEmpty() ? e : new BraidException(e.code(), e.getMessage() + ". " + unsetProblem());
        }
        if (properties.getUrl().isEmpty()) {
            refuseUnknown(List.of());
            throw new BraidException(ErrorCode.INVALID_PROPERTY, "The property jdbc_url is required");
        }
    }

    Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }

    CatalogProperties properties() {
        return properties;
    }

    PoolProperties pool() {
        return pool;
    }

    void refuseUnknown(Collection<String> pluginsOwn) {
        Set<String> known = new TreeSet<>(pluginsOwn);
        known.addAll(CatalogProperties.names());
        known.addAll(PoolProperties.names());
        Binding.refuseUnknown("property", values.keySet(), known);
    }

    void requireEnvironment() {
        if (!unset.isEmpty()) {
            throw new BraidException(ErrorCode.INVALID_PROPERTY, unsetProblem());
        }
    }

    private String unsetProblem() {
        return "The environment variable " + unset.get(0) + " is not set";
    }
}
