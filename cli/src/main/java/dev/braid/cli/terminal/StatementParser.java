package dev.braid.cli.terminal;

import dev.braid.Script;
import java.util.List;
import java.util.function.Predicate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine whether Enter ends the input or starts another line, and which name the cursor is in. */
record StatementParser(Predicate<String> isCommand) implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context != ParseContext.COMPLETE && !isCommand.test(line)) {
            Script script = Script.parse(line);
            if (!script.isComplete()) {
                throw new EOFError(
                        -1, cursor, "The statement goes on", script.openQuote().orElse("-"));
            }
        }
        int start = cursor;
        boolean quoted = line.chars().limit(cursor).filter(c -> c == '`').count() % 2 == 1;
        for (; start > 0 && (quoted || isNamePart(line.charAt(start - 1))); start--) {
            quoted ^= line.charAt(start - 1) == '`';
        }
        return new Name(line.substring(start, cursor), line, cursor);
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private static boolean isNamePart(char character) {
        return Character.isLetterOrDigit(character) || "_$.`".indexOf(character) >= 0;
    }

    /** The dotted name that ends at the cursor. */
    private record Name(String word, String line, int cursor) implements CompletingParsedLine {
        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }
    }
}
