package dev.braid.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text by code points. Positions count from 1. */
final class Texts {
    /** The most characters that a function makes out of a count, since DuckDB's memory limit does not cover them. */
    static final int MAX_MADE_LENGTH = 1 << 24;

    private Texts() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Some characters from a position, which counts from the end if it is negative. */
    static String substring(String text, long position, long count) {
        int length = length(text);
        long start = position > 0 ? position - 1 : length + position;
        if (start < 0 || start >= length || count <= 0) {
            return "";
        }
        int from = text.offsetByCodePoints(0, (int) start);
        return text.substring(from, text.offsetByCodePoints(from, (int) Math.min(count, length - start)));
    }

    static String right(String text, long count) {
        return substring(
                text, count < 0 ? -Math.max(count, -Long.MAX_VALUE) : -Math.min(count, length(text)), Long.MAX_VALUE);
    }

    /** The position of a part at or after some position, or 0. */
    static int locate(String part, String text, long position) {
        if (position < 1 || position > length(text) + 1) {
            return 0;
        }
        int found = text.indexOf(part, text.offsetByCodePoints(0, (int) position - 1));
        return found < 0 ? 0 : text.codePointCount(0, found) + 1;
    }

    static String map(String text, IntUnaryOperator change) {
        StringBuilder changed = new StringBuilder(text.length());
        text.codePoints().map(change).forEach(changed::appendCodePoint);
        return changed.toString();
    }

    static String capitalized(String text) {
        StringBuilder changed = new StringBuilder(text.length());
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            changed.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return changed.toString();
    }

    /** The text without the repeats of a whole part at its start, at its end or at both. */
    static String trimmed(String text, String part, boolean start, boolean end) {
        int from = 0;
        int to = text.length();
        while (start && !part.isEmpty() && text.startsWith(part, from)) {
            from += part.length();
        }
        while (end && !part.isEmpty() && to - part.length() >= from && text.startsWith(part, to - part.length())) {
            to -= part.length();
        }
        return text.substring(from, to);
    }

    static String repeat(String text, long times) {
        if (text.isEmpty() || times <= 0) {
            return "";
        } else if (times > MAX_MADE_LENGTH / length(text)) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Repeating or padding can make at most " + MAX_MADE_LENGTH + " characters");
        }
        return text.repeat((int) times);
    }

    /** The text cut or filled to a length. */
    static @Nullable String padded(String text, long length, String fill, boolean left) {
        if (length <= length(text)) {
            return length < 0 ? null : substring(text, 1, length);
        } else if (fill.isEmpty()) {
            return "";
        }
        long missing = length - length(text);
        String padding = repeat(fill, missing / length(fill)) + substring(fill, 1, missing % length(fill));
        return left ? padding + text : text + padding;
    }

    /** All before the nth separator, or all after the nth from the end. */
    static String upTo(String text, String separator, long count) {
        if (separator.isEmpty() || count == 0) {
            return "";
        }
        List<String> parts = split(text, separator);
        int size = parts.size();
        return String.join(
                separator,
                count > 0
                        ? parts.subList(0, (int) Math.min(count, size))
                        : parts.subList((int) Math.max(0, size + count), size));
    }

    static String insert(String text, long position, long count, String part) {
        if (position < 1 || position > length(text)) {
            return text;
        }
        boolean toTheEnd = count < 0 || count > length(text);
        return substring(text, 1, position - 1)
                + part
                + (toTheEnd ? "" : substring(text, position + count, Long.MAX_VALUE));
    }

    /** The text that some bytes spell, which is an error unless they are UTF-8. */
    static String decoded(byte[] bytes, String function) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new BraidException(ErrorCode.INVALID_VALUE, "The result of " + function + " is not UTF-8 text");
        }
    }

    private static List<String> split(String text, String separator) {
        return List.of(text.split(Pattern.quote(separator), -1));
    }
}
