package dev.braid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.Braid;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** An engine with the catalogs {@code shop} (SQLite) and {@code crm} (H2), in a directory that goes when it closes. */
public final class Demo implements AutoCloseable {
    private final Path directory;
    private final Braid engine;

    private Demo(Path directory, Path installation) {
        this.directory = directory;
        this.engine = Main.engineIn(directory)
                .setting("plugins_dir", installation.resolve("plugins").toString())
                .setting(
                        "jdbc_drivers_dir", installation.resolve("jdbc_drivers").toString())
                .build();
    }

    /** Starts a demo with the plugins and drivers of a built checkout or a distribution. The caller closes it. */
    public static Demo start(Path installation) {
        Demo demo;
        try {
            demo = new Demo(Files.createTempDirectory("braid-demo"), installation.toAbsolutePath());
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot make the demo's temporary directory: " + e, e);
        }
        try (Session session = demo.engine.openSession()) {
            String script = resource("demo-setup.sql")
                    .replace("$SQLITE", Script.quoteText("jdbc:sqlite:" + demo.directory.resolve("shop.db")))
                    .replace(
                            "$H2",
                            Script.quoteText("jdbc:h2:mem:" + demo.directory.getFileName() + ";DB_CLOSE_DELAY=-1"));
            Script.parse(script)
                    .statements()
                    .forEach(statement -> session.execute(statement.sql()).close());
            return demo;
        } catch (RuntimeException e) {
            demo.close();
            throw e;
        }
    }

    public Braid engine() {
        return engine;
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Demo.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read " + name + ": " + e, e);
        }
    }

    @Override
    public void close() {
        engine.close();
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot remove " + directory + ": " + e, e);
        }
    }
}
