package dev.braid.plugin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a catalog says about its driver.
 *
 * @param usualClasses the classes that plugins name for the URL, best first
 * @param recorded what was found for it before, if anything
 */
public record DriverRequest(
        String jdbcUrl,
        @Nullable String driverUrl,
        @Nullable String driverClass,
        @Nullable Checksum checksum,
        List<String> usualClasses,
        @Nullable DriverRecord recorded) {

    /** The classes to look for, best first; none if any driver that takes the URL will do. */
    List<String> classes() {
        return driverClass == null ? usualClasses : List.of(driverClass);
    }
}
