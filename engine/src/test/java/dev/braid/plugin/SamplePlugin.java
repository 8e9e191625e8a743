package dev.braid.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.CatalogContext;
import dev.braid.spi.Connections;
import dev.braid.spi.Dialect;
import dev.braid.spi.Plugin;
import dev.braid.spi.PluginInfo;
import dev.braid.spi.Rows;
import dev.braid.spi.Syntax;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A plugin for H2 that {@link SampleJars} packs. A file in its jar gives its name, SPI version and kind of claim. */
public final class SamplePlugin implements Plugin {
    @Override
    public PluginInfo info() {
        List<String> facts = facts();
        PluginInfo info =
                PluginInfo.of(facts.get(0), Integer.parseInt(facts.get(1))).accepting(List.of("unload_marker"));
        return facts.get(2).equals("sharing")
                ? info.sharing("jdbc:h2:", "org.h2.Driver")
                : info.serving("jdbc:h2:", "org.h2.Driver");
    }

    @Override
    public Dialect open(CatalogContext catalog, Connection connection) throws SQLException {
        return Dialect.standard(catalog, connection).with(new Syntax() {
            @Override
            public String date(String text) {
                return facts().get(3);
            }
        });
    }

    @Override
    public Connections connections(CatalogContext catalog) {
        return new Connections() {
            @Override
            public Set<String> unsafeProperties() {
                return Set.of("init");
            }

            @Override
            public Map<String, String> defaults() {
                return Map.of("LOCK_TIMEOUT", "1234");
            }

            @Override
            public void setUp(Connection connection) throws SQLException {
                Rows.execute(connection, "SET @PLUGIN = '" + info().name() + "'");
            }

            @Override
            public void unloadDriver() {
                String marker = catalog.properties().get("unload_marker");
                try {
                    if (marker != null) {
                        Files.createFile(Path.of(marker));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    @Override
    public boolean recognises(Connection connection) throws SQLException {
        return connection.getCatalog().equalsIgnoreCase(info().name());
    }

    private static List<String> facts() {
        try (InputStream file = SamplePlugin.class.getResourceAsStream("/sample.txt")) {
            return List.of(new String(Objects.requireNonNull(file).readAllBytes(), UTF_8).split(" "));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
