package dev.braid.plugin;

import dev.braid.spi.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Sees its own jars, the JDK and the SPI, and nothing of the engine or of the program around it. */
final class IsolatedLoader extends URLClassLoader {
    private static final String SHARED = Plugin.class.getPackageName() + ".";

    static {
        registerAsParallelCapable();
    }

    IsolatedLoader(List<Path> jars) throws MalformedURLException {
        super("braid-plugin", new URL[0], getPlatformClassLoader());
        for (Path jar : jars) {
            addURL(jar.toUri().toURL());
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.startsWith(SHARED) ? Plugin.class.getClassLoader().loadClass(name) : super.loadClass(name, resolve);
    }

    /** Takes this loader's drivers out of {@code DriverManager}, where they have put themselves and would pin it. */
    void deregisterDrivers() throws IOException, ReflectiveOperationException {
        Class<?> original = Deregistration.class;
        try (InputStream file = original.getResourceAsStream(original.getSimpleName() + ".class")) {
            byte[] code = Objects.requireNonNull(file).readAllBytes();
            defineClass(original.getName(), code, 0, code.length)
                    .getMethod("run")
                    .invoke(null);
        }
    }
}
