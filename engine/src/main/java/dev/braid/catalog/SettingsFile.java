package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code braid.properties}, in which values may be quoted and a backslash is only a backslash. */
final class SettingsFile {
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1\\s*(#.*)?");

    private SettingsFile() {}

    static Map<String, String> read(Path file) {
        Map<String, String> values = new TreeMap<>();
        if (Files.notExists(file)) {
            return values;
        }
        Properties lines = new Properties();
        try {
            lines.load(new StringReader(Files.readString(file)
                    .replace("\uFEFF", "")
                    .replace('\u00A0', ' ')
                    .replace("\\", "\\\\")));
        } catch (CharacterCodingException e) {
            throw new BraidException(ErrorCode.INVALID_PROPERTY, file + " is not UTF-8 text. Save it as UTF-8", e);
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read " + file + ": " + e, e);
        }
        for (String name : lines.stringPropertyNames()) {
            values.put(name.toLowerCase(Locale.ROOT), bare(lines.getProperty(name)));
        }
        return values;
    }

    private static String bare(String value) {
        Matcher quoted = QUOTED.matcher(value);
        return quoted.matches()
                ? quoted.group(2)
                : value.replaceFirst("(^|\\s)#.*", "").strip();
    }
}
