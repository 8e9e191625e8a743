package dev.braid.spi.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashMap;
import java.util.Map;

/** How a format spells control characters, the double quote and the backslash, for {@link TextBuffer}. Immutable. */
public final class Escapes {
    /** A backslash before each double quote and backslash. */
    public static final Escapes QUOTED = of(Map.of('"', "\\\"", '\\', "\\\\"));

    /** The inside of a JSON string. */
    public static final Escapes JSON = json();

    private final long[] spellings = new long['\\' + 1];
    private final byte[] lengths = new byte[spellings.length];

    private Escapes(Map<Character, String> changed) {
        for (char next = 0; next < spellings.length; next++) {
            byte[] spelling = changed.getOrDefault(next, String.valueOf(next)).getBytes(US_ASCII);
            spellings[next] = Words.read(spelling, 0);
            lengths[next] = (byte) spelling.length;
        }
    }

    /** Spells each of these characters as up to eight ASCII ones, and leaves all others as they are. */
    public static Escapes of(Map<Character, String> spellings) {
        spellings.forEach((character, spelling) -> {
            if ((character >= ' ' && character != '"' && character != '\\') || spelling.length() > Long.BYTES) {
                throw new IllegalArgumentException("'" + character + "' cannot be escaped as " + spelling);
            }
        });
        return new Escapes(spellings);
    }

    /** How many bytes of a word come before the first that some format could escape. */
    static int plainBytes(long word) {
        return Words.leadingZeros(Words.below(word, ' ') | Words.equalTo(word, '"') | Words.equalTo(word, '\\'));
    }

    /** Writes the spelling of such a byte, and returns the position after it. */
    int write(byte candidate, byte[] target, int at) {
        Words.write(target, at, spellings[candidate]);
        return at + lengths[candidate];
    }

    private static Escapes json() {
        Map<Character, String> spellings =
                new HashMap<>(Map.of('"', "\\\"", '\\', "\\\\", '\n', "\\n", '\r', "\\r", '\t', "\\t"));
        for (char control = 0; control < ' '; control++) {
            spellings.putIfAbsent(control, (control < 16 ? "\\u000" : "\\u00").concat(Integer.toHexString(control)));
        }
        return of(spellings);
    }
}
