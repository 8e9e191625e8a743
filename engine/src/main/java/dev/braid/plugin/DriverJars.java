package dev.braid.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Looks for drivers in jars without loading any, since loading a driver can start threads. */
final class DriverJars {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final Comparator<Path> OLDEST_FIRST = Comparator.comparing(DriverJars::version, Arrays::compare);

    private DriverJars() {}

    /** The jar for a class: one that declares it as its driver before one that only has it, and then the newest. */
    static Optional<Path> holding(String className, List<Path> jars) {
        return jars.stream()
                .filter(jar -> has(jar, className))
                .max(Comparator.comparing((Path jar) -> declared(jar).contains(className))
                        .thenComparing(OLDEST_FIRST));
    }

    /** The jars that declare drivers and none of these, those that are named like the URL first. */
    static List<Path> candidates(String url, List<Path> jars, List<String> known) {
        String scheme = url.toLowerCase(Locale.ROOT).split(":", -1)[1];
        Comparator<Path> alike = Comparator.comparing(jar ->
                (Directories.name(jar) + declared(jar)).toLowerCase(Locale.ROOT).contains(scheme));
        return jars.stream()
                .filter(jar -> !declared(jar).isEmpty() && Collections.disjoint(known, declared(jar)))
                .sorted(alike.thenComparing(OLDEST_FIRST).reversed())
                .toList();
    }

    /** The classes that a jar declares as {@link Driver} services. A file that is no jar declares none. */
    static List<String> declared(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry services = zip.getEntry("META-INF/services/" + Driver.class.getName());
            String text = services == null
                    ? ""
                    : new String(zip.getInputStream(services).readAllBytes(), UTF_8);
            return text.lines()
                    .map(line -> line.replaceFirst("#.*", "").strip())
                    .filter(line -> !line.isEmpty())
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    static boolean has(Path jar, String className) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getEntry(classFile(className)) != null;
        } catch (IOException e) {
            return false;
        }
    }

    static String classFile(String className) {
        return className.replace('.', '/') + ".class";
    }

    private static long[] version(Path jar) {
        return NUMBER.matcher(Directories.name(jar))
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .toArray();
    }
}
