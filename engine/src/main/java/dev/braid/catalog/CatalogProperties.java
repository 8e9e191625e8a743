package dev.braid.catalog;

import dev.braid.plugin.Checksum;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.sql.TypeNames;
import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigSecuritySensitive;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a catalog's properties say about its source and its names. It is public only so that Airlift can bind it. */
@SuppressWarnings("UnnecessaryQualifier") // Airlift reads @Config; Guice has no part in it.
public final class CatalogProperties {
    private static final Binding BINDING = new Binding(CatalogProperties.class);

    private String url = "";
    private @Nullable String user;
    private @Nullable String password;
    private @Nullable String plugin;
    private @Nullable String driverUrl;
    private @Nullable String driverClass;
    private @Nullable Checksum checksum;
    private boolean testConnection;
    private boolean readOnly;
    private boolean onlySpecifiedDatabase;
    private List<String> includedDatabases = List.of();
    private List<String> excludedDatabases = List.of();
    private boolean lowerCaseMetaNames;
    private boolean lowerCaseTableNames;
    private NameMapping nameMapping = NameMapping.NONE;
    private FunctionRules functionRules = FunctionRules.NONE;
    private DataType unboundedDecimalType = DataType.decimal(38, 10);
    private int metadataExpirySeconds = 600;

    static CatalogProperties bind(Map<String, String> values) {
        CatalogProperties properties = new CatalogProperties();
        BINDING.fill(properties, values);
        if (!properties.onlySpecifiedDatabase
                && !(properties.includedDatabases.isEmpty() && properties.excludedDatabases.isEmpty())) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "include_database_list and exclude_database_list need only_specified_database = true");
        }
        return properties;
    }

    static Set<String> names() {
        return BINDING.names();
    }

    public String getType() {
        return "jdbc";
    }

    @Config("type")
    public void setType(String type) {
        Binding.require(
                type.strip().equalsIgnoreCase(getType()), "the only type is 'jdbc'; jdbc_url says which database");
    }

    public String getUrl() {
        return url;
    }

    @Config("jdbc_url")
    @ConfigSecuritySensitive
    public void setUrl(String text) {
        url = text.strip();
        Binding.require(url.regionMatches(true, 0, "jdbc:", 0, 5), "it must start with 'jdbc:'");
    }

    public @Nullable String getUser() {
        return user;
    }

    @Config("user")
    public void setUser(String name) {
        user = name;
    }

    public @Nullable String getPassword() {
        return password;
    }

    @Config("password")
    @ConfigSecuritySensitive
    public void setPassword(String secret) {
        password = secret;
    }

    public @Nullable String getPlugin() {
        return plugin;
    }

    @Config("plugin")
    public void setPlugin(String name) {
        plugin = name.strip();
    }

    public @Nullable String getDriverUrl() {
        return driverUrl;
    }

    @Config("driver_url")
    public void setDriverUrl(String location) {
        driverUrl = location.strip();
    }

    public @Nullable String getDriverClass() {
        return driverClass;
    }

    @Config("driver_class")
    public void setDriverClass(String name) {
        driverClass = name.strip();
    }

    public @Nullable Checksum getChecksum() {
        return checksum;
    }

    @Config("checksum")
    public void setChecksum(String digest) {
        checksum = new Checksum(digest.strip());
    }

    public boolean isTestConnection() {
        return testConnection;
    }

    @Config("test_connection")
    public void setTestConnection(boolean enabled) {
        testConnection = enabled;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    @Config("read_only")
    public void setReadOnly(boolean enabled) {
        readOnly = enabled;
    }

    public boolean isOnlySpecifiedDatabase() {
        return onlySpecifiedDatabase;
    }

    @Config("only_specified_database")
    public void setOnlySpecifiedDatabase(boolean enabled) {
        onlySpecifiedDatabase = enabled;
    }

    public List<String> getIncludedDatabases() {
        return includedDatabases;
    }

    @Config("include_database_list")
    public void setIncludedDatabases(String names) {
        includedDatabases = Binding.list(names);
    }

    public List<String> getExcludedDatabases() {
        return excludedDatabases;
    }

    @Config("exclude_database_list")
    public void setExcludedDatabases(String names) {
        excludedDatabases = Binding.list(names);
    }

    public boolean isLowerCaseMetaNames() {
        return lowerCaseMetaNames;
    }

    @Config("lower_case_meta_names")
    public void setLowerCaseMetaNames(boolean enabled) {
        lowerCaseMetaNames = enabled;
    }

    public boolean isLowerCaseTableNames() {
        return lowerCaseTableNames;
    }

    @Config("lower_case_table_names")
    public void setLowerCaseTableNames(boolean enabled) {
        lowerCaseTableNames = enabled;
    }

    public NameMapping getNameMapping() {
        return nameMapping;
    }

    @Config("meta_names_mapping")
    public void setNameMapping(String json) {
        nameMapping = NameMapping.parse(json);
    }

    public FunctionRules getFunctionRules() {
        return functionRules;
    }

    @Config("function_rules")
    public void setFunctionRules(String json) {
        functionRules = FunctionRules.parse(json);
    }

    public DataType getUnboundedDecimalType() {
        return unboundedDecimalType;
    }

    @Config("unbounded_decimal_type")
    public void setUnboundedDecimalType(String name) {
        unboundedDecimalType = TypeNames.parse(name);
        Binding.require(
                Set.of(Kind.DECIMAL, Kind.STRING, Kind.DOUBLE).contains(unboundedDecimalType.kind()),
                "it must be a DECIMAL, STRING or DOUBLE");
    }

    public int getMetadataExpirySeconds() {
        return metadataExpirySeconds;
    }

    @Config("metadata_refresh_interval_sec")
    public void setMetadataExpirySeconds(int seconds) {
        metadataExpirySeconds = Binding.atLeast(0, seconds);
    }
}
