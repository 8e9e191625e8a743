package dev.braid.clickhouse;

import dev.braid.spi.Connections;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The driver's settings. There is no session to set up: {@link Server} has the settings that go with each request. */
final class ClickHouseConnections implements Connections {
    // A request that got no answer may have been carried out. Sent again, it would add rows twice or undo an EXCHANGE.
    @Override
    public String url(String catalogUrl) {
        return catalogUrl.replaceAll("(?i)(?<=[?&])(retry|failover)=[^&#]*", "$1=0");
    }

    // Old drivers cannot unpack what new servers compress, and give up on a query that is silent for 30 seconds.
    @Override
    public Map<String, String> defaults() {
        return Map.ofEntries(
                Map.entry("compress", "false"),
                Map.entry("socket_timeout", "0"),
                Map.entry("socket_keepalive", "true"),
                Map.entry("client_name", "Braid"),
                Map.entry("retry", "0"));
    }

    @Override
    public Set<String> unsafeProperties() {
        return Set.of(
                "clickhouse_cli_path",
                "custom_socket_factory",
                "custom_socket_factory_options",
                "docker_cli_path",
                "jdbc_json_parser_factory",
                "jdbc_metrics_recorder",
                "jdbc_query_id_generator",
                "jdbc_type_mappings",
                "localFile",
                "typeMappings");
    }

    @Override
    public Optional<String> remedy(SQLException failure) {
        String message = String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT);
        if (message.contains("lz4") || message.contains("magic is not correct")) {
            return Optional.of("Take compress out of jdbc_url, or use the driver whose file name ends in -all.jar.");
        } else if (message.contains("is for clickhouse-client program")) {
            return Optional.of("Give jdbc_url the server's HTTP port, which is usually 8123, or 8443 with ssl=true.");
        }
        return Optional.empty();
    }
}
