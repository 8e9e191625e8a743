package dev.braid.sql;

import dev.braid.spi.Syntax;
import java.util.List;
import java.util.stream.Collectors;

/** Writes names and strings so that the {@link Lexer} reads them back as they were. */
public final class Quotes {
    private Quotes() {}

    public static String name(String name) {
        return Syntax.enclose(name, "`", "`");
    }

    /** A name of several parts. */
    public static String name(List<String> parts) {
        return parts.stream().map(Quotes::name).collect(Collectors.joining("."));
    }

    public static String text(String text) {
        return Syntax.enclose(text.replace("\\", "\\\\"), "'", "'");
    }
}
