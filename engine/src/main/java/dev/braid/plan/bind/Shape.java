package dev.braid.plan.bind;

import dev.braid.remote.Expression.Literal;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A query as Calcite reads it: one token to a line, so that a line number leads back to the user's text, and with the
 * number of a slot in place of each constant.
 */
final class Shape {
    static final int MAX_TOKENS = 20_000;

    /** Calcite draws conclusions from a limit of 0 or 1, so no slot has those numbers. */
    private static final int FIRST_SLOT = 2;

    /** What was taken out of a query. */
    sealed interface Slot {
        /** A constant. A whole number that was typed as such can also be the position of a column. */
        record Value(Literal literal, boolean positional) implements Slot {}

        record ValueList(List<Literal> literals) implements Slot {}

        record TypeName(DataType type) implements Slot {}

        record Passthrough(String catalog, String sql) implements Slot {}
    }

    private final Tokens tokens;
    private final StringBuilder text = new StringBuilder();
    private final List<int[]> origins = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final Map<Slot, Integer> numbers = new HashMap<>();

    Shape(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Adds a line that stands for the tokens from {@code first} up to {@code end}. */
    void add(String line, int first, int end) {
        if (origins.size() == MAX_TOKENS) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query has more than " + MAX_TOKENS + " words and marks, not counting lists of constants");
        }
        text.append(origins.isEmpty() ? "" : "\n").append(line);
        origins.add(new int[] {first, end - 1});
    }

    /** The number of a slot. Equal constants share one, so that Calcite can match a GROUP BY with a select item. */
    int number(Slot slot) {
        return numbers.computeIfAbsent(slot, added -> {
            slots.add(added);
            return FIRST_SLOT + slots.size() - 1;
        });
    }

    Slot slot(int number) {
        return slots.get(number - FIRST_SLOT);
    }

    String text() {
        return text.toString();
    }

    /** The token behind a line, which counts from 1. */
    Token token(int line) {
        return tokens.get(origins.get(Math.max(1, Math.min(line, origins.size())) - 1)[0]);
    }

    /** What the user typed for some lines. */
    String typed(int firstLine, int lastLine) {
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (int[] origin : origins.subList(firstLine - 1, lastLine)) {
            first = Math.min(first, origin[0]);
            last = Math.max(last, origin[1]);
        }
        return tokens.text(first, last);
    }

    static String quoted(String name) {
        return "`" + escaped(name).replace("`", "``") + "`";
    }

    /**
     * A user's name as Calcite knows it: with stand-ins for the line breaks and tabs that its parser refuses in names,
     * and for the {@code $} that marks the names which are made up here.
     */
    static String escaped(String name) {
        return name.replace("\0", "\0z")
                .replace("\n", "\0n")
                .replace("\r", "\0r")
                .replace("\t", "\0t")
                .replace("$", "\0d");
    }

    /** The name behind {@link #escaped}. */
    static String unquoted(String name) {
        return name.replace("\0n", "\n")
                .replace("\0r", "\r")
                .replace("\0t", "\t")
                .replace("\0d", "$")
                .replace("\0z", "\0");
    }
}
