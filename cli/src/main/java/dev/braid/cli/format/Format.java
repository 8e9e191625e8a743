package dev.braid.cli.format;

import java.util.Locale;

/** The ways to write a result. */
public enum Format {
    TABLE,
    TSV,
    CSV,
    EXCEL,
    JSON,
    JSONL,
    MARKDOWN,
    /** One line for each value, as {@code \G} asks. */
    VERTICAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
