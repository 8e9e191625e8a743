package dev.braid.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.Plugin;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes the jars that tests put in a home. */
public final class SampleJars {
    public static final Path H2 = origin(org.h2.Driver.class);

    private SampleJars() {}

    /** A {@link SamplePlugin} that serves H2's URLs, and writes every date as its edition. */
    public static Path plugin(Path jar, String name, String edition) throws IOException {
        return plugin(jar, name + " " + Plugin.SPI_VERSION + " serving " + edition);
    }

    /** A {@link SamplePlugin} that takes the H2 database that has its name. */
    public static Path sharer(Path jar, String name) throws IOException {
        return plugin(jar, name + " " + Plugin.SPI_VERSION + " sharing 1");
    }

    public static Path of(Path jar, Map<String, String> files) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        files.forEach((name, text) -> entries.put(name, text.getBytes(UTF_8)));
        return write(jar, entries);
    }

    public static Path copyOfH2(Path jar) throws IOException {
        Files.createDirectories(jar.getParent());
        return Files.copy(H2, jar);
    }

    static Path plugin(Path jar, String facts) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        entries.put("sample.txt", facts.getBytes(UTF_8));
        entries.put(
                "META-INF/services/" + Plugin.class.getName(),
                SamplePlugin.class.getName().getBytes(UTF_8));
        for (Class<?> type : SamplePlugin.class.getNestMembers()) {
            String file = DriverJars.classFile(type.getName());
            entries.put(file, Files.readAllBytes(origin(type).resolve(file)));
        }
        return write(jar, entries);
    }

    private static Path write(Path jar, Map<String, byte[]> entries) throws IOException {
        Files.createDirectories(jar.getParent());
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return jar;
    }

    private static Path origin(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
