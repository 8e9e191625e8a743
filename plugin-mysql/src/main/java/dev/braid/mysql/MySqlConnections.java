package dev.braid.mysql;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Rows;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Connector/J's properties, and a session that behaves alike on every server. */
public class MySqlConnections implements Connections {
    /** Right answers depend on these: rows arrive whole, as UTF-8 text, on the session that was set up. */
    private static final Map<String, String> FORCED = Map.ofEntries(
            Map.entry("characterEncoding", "UTF-8"),
            Map.entry("connectionCollation", "utf8mb4_general_ci"),
            Map.entry("useServerPrepStmts", "false"),
            Map.entry("useCursorFetch", "false"),
            Map.entry("maxRows", "-1"),
            Map.entry("tinyInt1isBit", "false"),
            Map.entry("yearIsDateType", "false"),
            Map.entry("autoReconnect", "false"),
            Map.entry("autoReconnectForPools", "false"),
            Map.entry("queriesBeforeRetryMaster", "0"),
            Map.entry("queriesBeforeRetrySource", "0"),
            Map.entry("secondsBeforeRetryMaster", "0"),
            Map.entry("secondsBeforeRetrySource", "0"),
            Map.entry("allowMultiQueries", "false"),
            Map.entry("useAffectedRows", "false"),
            Map.entry("readOnlyPropagatesToServer", "true"),
            Map.entry("enableEscapeProcessing", "false"),
            Map.entry("processEscapeCodesForPrepStmts", "false"));

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("connectTimeout", "10000"),
            Map.entry("socketTimeout", "30000"),
            Map.entry("tcpKeepAlive", "true"),
            Map.entry("allowLoadLocalInfile", "false"),
            // An empty path tells the server that rows can be streamed to it, and lets it read no file.
            Map.entry("allowLoadLocalInfileInPath", ""),
            Map.entry("netTimeoutForStreamingResults", "0"),
            Map.entry("jdbcCompliantTruncation", "false"),
            Map.entry("useLocalSessionState", "true"),
            Map.entry("useReadAheadInput", "false"),
            Map.entry("useUnbufferedInput", "false"),
            Map.entry("cachePrepStmts", "true"),
            Map.entry("prepStmtCacheSqlLimit", "8192"),
            Map.entry("rewriteBatchedStatements", "true"),
            Map.entry("openTelemetry", "DISABLED"));

    private static final Set<String> UNSAFE = Set.of(
            "allowLoadLocalInfile",
            "allowLoadLocalInfileInPath",
            "allowUrlInLocalInfile",
            "authenticationOpenidConnectCallbackHandler",
            "authenticationPlugins",
            "authenticationFidoCallbackHandler",
            "authenticationWebAuthnCallbackHandler",
            "autoDeserialize",
            "clientInfoProvider",
            "connectionLifecycleInterceptors",
            "exceptionInterceptors",
            "ha.loadBalanceStrategy",
            "haLoadBalanceStrategy",
            "idTokenFile",
            "loadBalanceExceptionChecker",
            "loadBalanceStrategy",
            "logger",
            "namedPipePath",
            "ociConfigFile",
            "parseInfoCacheFactory",
            "profilerEventHandler",
            "propertiesTransform",
            "queryInfoCacheFactory",
            "queryInterceptors",
            "serverConfigCacheFactory",
            "socketFactory",
            "statementInterceptors",
            "useConfigs");

    /** Modes that change what Braid's SQL means, and the combinations that would bring them back. */
    private static final Set<String> UNWANTED_MODES = Set.of(
            "ONLY_FULL_GROUP_BY",
            "PAD_CHAR_TO_FULL_LENGTH",
            "HIGH_NOT_PRECEDENCE",
            "EMPTY_STRING_IS_NULL",
            "ANSI",
            "ORACLE",
            "MAXDB");

    private static final String SESSION = "SET NAMES utf8mb4, time_zone = '+00:00', sql_mode = '%s'"
            + ", sql_select_limit = 18446744073709551615, sql_auto_is_null = 0, sql_notes = 1"
            + ", net_write_timeout = 2147483, max_sort_length = 16384"
            + ", sort_buffer_size = CAST(GREATEST(@@sort_buffer_size, 2097152) AS UNSIGNED)"
            + " /*!50709 , range_optimizer_max_mem_size = 67108864 */"
            + " /*!80003 , information_schema_stats_expiry = 0 */";

    private static final Pattern TLS_PROPERTY = Pattern.compile("(?i)ssl|tls|certificate|%");

    private final CatalogContext catalog;
    private final Map<String, String> urlProperties;
    private final boolean urlSpeaksOfTls;

    public MySqlConnections(CatalogContext catalog) {
        this.catalog = catalog;
        this.urlProperties = catalog.urlProperties();
        this.urlSpeaksOfTls = TLS_PROPERTY.matcher(catalog.url()).find();
    }

    @Override
    public String url(String catalogUrl) {
        // The driver takes the last of two values.
        return FORCED.entrySet().stream()
                .filter(forced -> urlProperties.containsKey(forced.getKey().toLowerCase(Locale.ROOT)))
                .map(forced -> forced.getKey() + "=" + forced.getValue())
                .reduce(catalogUrl, (url, property) -> url + (url.contains("?") ? "&" : "?") + property);
    }

    @Override
    public Map<String, String> defaults() {
        Map<String, String> defaults = new HashMap<>(DEFAULTS);
        defaults.putAll(FORCED);
        if (!urlSpeaksOfTls) {
            // Every version's own default, TLS where the server offers it. Unless it is spelled out, 5.1 prints a
            // warning.
            defaults.putAll(Map.of("useSSL", "true", "requireSSL", "false", "verifyServerCertificate", "false"));
        }
        return defaults;
    }

    @Override
    public Set<String> unsafeProperties() {
        return UNSAFE;
    }

    @Override
    public final void setUp(Connection connection) throws SQLException {
        setUpSession(connection);
        if (!urlProperties.containsKey("sockettimeout")) {
            // The default guards the login, which connectTimeout does not cover. A query may be silent for longer.
            connection.setNetworkTimeout(Runnable::run, 0);
        }
    }

    /** Sets the server's session variables, and learns the session's id while it is idle. */
    protected void setUpSession(Connection connection) throws SQLException {
        String serverModes = Rows.query(connection, "SELECT @@sql_mode", row -> row.getString(1))
                .get(0);
        String modes = Stream.concat(
                        Stream.of(serverModes.split(","))
                                .filter(mode -> mode.matches("\\w+") && !UNWANTED_MODES.contains(mode)),
                        Stream.of("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO"))
                .collect(Collectors.joining(","));
        Rows.execute(connection, SESSION.formatted(modes));
        sessions().of(connection);
    }

    @Override
    public void abort(Connection connection) throws SQLException {
        sessions().stop(connection);
    }

    private MySqlSessions sessions() {
        return new MySqlSessions(catalog, url(catalog.url()));
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException) {
                return Optional.of("The TLS handshake failed. Give the driver the server's certificate with"
                        + " trustCertificateKeyStoreUrl or, on a network that you trust, add useSSL=false to jdbc_url");
            } else if (String.valueOf(cause.getMessage()).contains("Public Key Retrieval is not allowed")) {
                return Optional.of("This account's login needs TLS or the server's key. Remove useSSL=false from"
                        + " jdbc_url, or add serverRSAPublicKeyFile");
            } else if (cause.getClass().getSimpleName().endsWith("PacketTooBigException")) {
                return Optional.of("Raise the server's max_allowed_packet above the size of the largest row");
            }
        }
        return failure.getErrorCode() == 1038 ? Optional.of("Raise the server's sort_buffer_size") : Optional.empty();
    }

    @Override
    public void unloadDriver() {
        for (String driverPackage : List.of("com.mysql.cj.jdbc", "com.mysql.jdbc")) {
            String cleaner = driverPackage + ".AbandonedConnectionCleanupThread";
            if (MySqlConnections.class.getResource("/" + cleaner.replace('.', '/') + ".class") != null) {
                try {
                    Class.forName(cleaner).getMethod("uncheckedShutdown").invoke(null);
                } catch (ReflectiveOperationException e) {
                    throw new BraidException(ErrorCode.DRIVER_ERROR, "Cannot stop the thread of " + cleaner, e);
                }
            }
        }
    }
}
