package dev.braid.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads DuckDB's errors about values, which reach Java only as text. */
final class LocalErrors {
    private static final Pattern FROM_JAVA = Pattern.compile(
            "^[\\w ]+ Error: java\\.lang\\.IllegalStateException: braid-failure:([A-Z_]+):([0-9a-f]*):");
    private static final Pattern ABOUT_A_VALUE = Pattern.compile(
            "(Out of Range|Conversion|Invalid Input) Error: (.*?)(?: when casting from source column.*|\\. You might want.*|[!;.]*)$",
            Pattern.MULTILINE);
    private static final Pattern ABOUT_A_REGEX = Pattern.compile(
            "(missing [\\])]|unexpected \\)|invalid (escape|perl|character class|named capture|repetition|UTF-8)|bad repetition|no argument for repetition|trailing \\\\|pattern too large).*");
    private static final Map<String, String> TYPE_NAMES = Map.of(
            "INT8",
            "TINYINT",
            "INT16",
            "SMALLINT",
            "INT32",
            "INT",
            "INT64",
            "BIGINT",
            "INT128",
            "LARGEINT",
            "HUGEINT",
            "LARGEINT");
    private static final Pattern TYPE_NAME = Pattern.compile("\\b(" + String.join("|", TYPE_NAMES.keySet()) + ")\\b");

    private LocalErrors() {}

    /** A failure as the message of an IllegalStateException, in which {@link #decode} finds it again. */
    static String encode(BraidException failure) {
        byte[] message = String.valueOf(failure.getMessage()).getBytes(UTF_8);
        return "braid-failure:" + failure.code() + ":" + HexFormat.of().formatHex(message) + ":";
    }

    static Optional<BraidException> decode(SQLException error) {
        String message = String.valueOf(error.getMessage());
        Matcher java = FROM_JAVA.matcher(message);
        if (java.find()) {
            String text = new String(HexFormat.of().parseHex(java.group(2)), UTF_8);
            return Optional.of(new BraidException(ErrorCode.valueOf(java.group(1)), text, error));
        }
        Matcher value = ABOUT_A_VALUE.matcher(message);
        if (!value.find()) {
            return Optional.empty();
        }
        String text = value.group(2);
        if (value.group(1).equals("Invalid Input") && !text.contains("out of range")) {
            return ABOUT_A_REGEX.matcher(text).matches()
                    ? Optional.of(
                            new BraidException(ErrorCode.INVALID_VALUE, "Invalid regular expression: " + text, error))
                    : Optional.empty();
        }
        // Java reads all text that may be malformed, so a conversion in DuckDB can fail only by range.
        String named = TYPE_NAME.matcher(text).replaceAll(name -> TYPE_NAMES.get(name.group()));
        return Optional.of(new BraidException(ErrorCode.VALUE_OUT_OF_RANGE, named, error));
    }
}
