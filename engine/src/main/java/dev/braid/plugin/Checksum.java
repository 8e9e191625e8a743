package dev.braid.plugin;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/** The value of the catalog property {@code checksum}: an MD5, or {@code sha256:} and a SHA-256, in hex. */
public record Checksum(String text) {
    private static final String SHA256 = "sha256:";

    public Checksum {
        text = text.toLowerCase(Locale.ROOT);
        if (!text.matches("[0-9a-f]{32}|" + SHA256 + "[0-9a-f]{64}")) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "checksum must be 32 hex digits of MD5, or 'sha256:' and 64 hex digits");
        }
    }

    static String sha256(Path file) throws IOException {
        return digest("SHA-256", file);
    }

    void verify(JarCache.Jar jar, String origin) throws IOException {
        String actual = text.startsWith(SHA256) ? SHA256 + jar.sha256() : digest("MD5", jar.path());
        if (!actual.equals(text)) {
            throw new BraidException(
                    ErrorCode.DRIVER_ERROR,
                    "The driver " + origin + " has the checksum " + actual + ", and the catalog expects " + text);
        }
    }

    private static String digest(String algorithm, Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            new DigestInputStream(content, digest).transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(e);
        }
    }
}
