package dev.braid.catalog;

import com.sun.management.OperatingSystemMXBean;
import dev.braid.plugin.SecurePath;
import dev.braid.spi.data.BraidException;
import io.airlift.configuration.Config;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An engine's settings. Only {@link #load} calls the setters. Relative paths start at the home. */
@SuppressWarnings("UnnecessaryQualifier") // Airlift reads @Config; Guice has no part in it.
public final class Settings {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([KMGT])(?:I?B)?|B)?");

    private @Nullable Path home;
    private @Nullable Path pluginsDirectory;
    private @Nullable Path driversDirectory;
    private @Nullable Path librariesDirectory;
    private @Nullable Path spillDirectory;
    private @Nullable Path rulesFile;
    private SecurePath securePath = new SecurePath("*");
    private List<String> allowedDriverProperties = List.of();
    private int poolIdleSeconds = 28_800;
    private int lowerCaseTableNames;
    private boolean functionPushdown = true;
    private int silenceTimeout = 15;
    private long memoryLimit;
    private long spillLimit = Long.MAX_VALUE;
    private int readParallelism = Math.min(Runtime.getRuntime().availableProcessors(), 8);
    private int queryTimeout;
    private String timeZone = "UTC";
    private int maxStatementLength = 64 << 20;
    private boolean jmx = true;

    /** Reads {@code etc/braid.properties} in a home, if there is one, and then the overrides. */
    public static Settings load(@Nullable Path home, Map<String, String> overrides) {
        Settings settings = new Settings();
        Map<String, String> given = new TreeMap<>();
        overrides.forEach((name, value) -> given.put(name.toLowerCase(Locale.ROOT), value));
        if (home != null) {
            settings.home = home.toAbsolutePath().normalize();
            Path file = home.resolve("etc/braid.properties");
            Map<String, String> saved = SettingsFile.read(file);
            saved.keySet().removeAll(given.keySet());
            try {
                settings.fill(saved);
            } catch (BraidException e) {
                throw e.in(file.toString());
            }
        }
        settings.fill(given);
        return settings;
    }

    public Optional<Path> home() {
        return Optional.ofNullable(home);
    }

    public @Nullable Path getPluginsDirectory() {
        return orInHome(pluginsDirectory, "plugins");
    }

    @Config("plugins_dir")
    public void setPluginsDirectory(String path) {
        pluginsDirectory = path(path);
    }

    public @Nullable Path getDriversDirectory() {
        return orInHome(driversDirectory, "jdbc_drivers");
    }

    @Config("jdbc_drivers_dir")
    public void setDriversDirectory(String path) {
        driversDirectory = path(path);
    }

    public @Nullable Path getLibrariesDirectory() {
        return orInHome(librariesDirectory, "custom_lib");
    }

    @Config("custom_lib_dir")
    public void setLibrariesDirectory(String path) {
        librariesDirectory = path(path);
    }

    /** Where copies of jars are kept from one run to the next; null if there is no home that can be written. */
    @Nullable
    Path jarCache() {
        return home != null && Files.isWritable(home) ? home.resolve("var/jars") : null;
    }

    /** The directory under which the engine makes its own for work that outgrows memory. */
    public Path getSpillDirectory() {
        return spillDirectory == null ? Path.of(System.getProperty("java.io.tmpdir")) : spillDirectory;
    }

    @Config("spill_dir")
    public void setSpillDirectory(String path) {
        spillDirectory = path(path);
    }

    /** The file that was set, whether or not it exists; else {@code etc/grants.sql} if that exists. */
    public Optional<Path> getRulesFile() {
        return Optional.ofNullable(rulesFile)
                .or(() -> home().map(root -> root.resolve("etc/grants.sql")).filter(file -> !Files.notExists(file)));
    }

    @Config("access_rules_file")
    public void setRulesFile(String path) {
        rulesFile = path(path);
    }

    public SecurePath getSecurePath() {
        return securePath;
    }

    @Config("jdbc_driver_secure_path")
    public void setSecurePath(String prefixes) {
        securePath = new SecurePath(prefixes);
    }

    /** The unsafe driver properties that URLs may set, in lower case. */
    public List<String> getAllowedDriverProperties() {
        return allowedDriverProperties;
    }

    @Config("allow_unsafe_driver_properties")
    public void setAllowedDriverProperties(String names) {
        allowedDriverProperties = Binding.list(names.toLowerCase(Locale.ROOT));
    }

    public int getPoolIdleSeconds() {
        return poolIdleSeconds;
    }

    @Config("jdbc_connection_pool_cache_clear_time_sec")
    public void setPoolIdleSeconds(int seconds) {
        poolIdleSeconds = Binding.atLeast(1, seconds);
    }

    public int getLowerCaseTableNames() {
        return lowerCaseTableNames;
    }

    @Config("lower_case_table_names")
    public void setLowerCaseTableNames(int mode) {
        Binding.require(mode >= 0 && mode <= 2, "it must be 0, 1 or 2");
        lowerCaseTableNames = mode;
    }

    public boolean isFunctionPushdown() {
        return functionPushdown;
    }

    @Config("enable_func_pushdown")
    public void setFunctionPushdown(boolean enabled) {
        functionPushdown = enabled;
    }

    /** The bytes that local work may use outside the heap; by default a quarter of the machine's or container's. */
    public long getMemoryLimit() {
        return memoryLimit > 0
                ? memoryLimit
                : ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() / 4;
    }

    @Config("memory_limit")
    public void setMemoryLimit(String size) {
        memoryLimit = bytes(size);
        Binding.require(memoryLimit >= 16 << 20, "it must be at least 16MB");
    }

    /** The bytes that may be spilled to disk; by default as many as it holds. */
    public long getSpillLimit() {
        return spillLimit;
    }

    @Config("spill_limit")
    public void setSpillLimit(String size) {
        spillLimit = bytes(size);
    }

    /** In seconds; 0 never gives up on a source. */
    public int getSilenceTimeout() {
        return silenceTimeout;
    }

    @Config("silence_timeout")
    public void setSilenceTimeout(int seconds) {
        silenceTimeout = Binding.atLeast(0, seconds);
    }

    public int getReadParallelism() {
        return readParallelism;
    }

    @Config("read_parallelism")
    public void setReadParallelism(int connections) {
        readParallelism = Binding.atLeast(1, connections);
    }

    /** In seconds; 0 for none. */
    public int getQueryTimeout() {
        return queryTimeout;
    }

    @Config("query_timeout")
    public void setQueryTimeout(int seconds) {
        queryTimeout = Binding.atLeast(0, seconds);
    }

    public String getTimeZone() {
        return timeZone;
    }

    @Config("time_zone")
    public void setTimeZone(String zone) {
        timeZone = ZoneId.of(zone.strip()).getId();
    }

    /** In characters. */
    public int getMaxStatementLength() {
        return maxStatementLength;
    }

    @Config("max_statement_length")
    public void setMaxStatementLength(int characters) {
        maxStatementLength = Binding.atLeast(1, characters);
    }

    public boolean isJmxEnabled() {
        return jmx;
    }

    @Config("enable_jmx")
    public void setJmxEnabled(boolean enabled) {
        jmx = enabled;
    }

    private void fill(Map<String, String> values) {
        if (!values.isEmpty()) {
            Binding binding = new Binding(Settings.class);
            Binding.refuseUnknown("setting", values.keySet(), binding.names());
            binding.fill(this, values);
        }
    }

    private Path path(String text) {
        Binding.require(!text.isBlank(), "it must name a path");
        return (home == null ? Path.of(text) : home.resolve(text)).toAbsolutePath();
    }

    private @Nullable Path orInHome(@Nullable Path set, String name) {
        return set != null || home == null ? set : home.resolve(name);
    }

    private static long bytes(String size) {
        Matcher parts = SIZE.matcher(size.strip().toUpperCase(Locale.ROOT));
        Binding.require(parts.matches(), "write a size such as 512MB or 4GB");
        int shift = parts.group(2) == null ? 0 : 10 * ("KMGT".indexOf(parts.group(2)) + 1);
        return (long) (Double.parseDouble(parts.group(1)) * (1L << shift));
    }
}
