package dev.braid.plan.bind;

import dev.braid.plan.bind.Constants.Found;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts the statements that write into their parts, and restates the expressions in them as queries. */
public final class Clauses {
    /**
     * A value in a row of VALUES.
     *
     * @param constant its value, if it is a plain constant
     */
    public record Cell(List<Token> tokens, @Nullable Literal constant) {
        boolean isDefault() {
            return tokens.size() == 1 && tokens.get(0).is("DEFAULT");
        }
    }

    /** Rows of VALUES, and the positions of the columns that they give values for. */
    public record Given(List<Integer> columns, List<Token> rows) {}

    /**
     * An UPDATE or DELETE.
     *
     * @param columns the assigned columns; none for a DELETE
     * @param query selects the new values, or a constant, from the rows that change
     */
    public record Change(List<String> columns, List<Token> query) {}

    /** Takes the rows of VALUES one at a time. */
    @FunctionalInterface
    public interface RowConsumer {
        void accept(Token start, List<Cell> row);
    }

    private static final List<Token> SELECT = Lexer.tokens("SELECT");
    private static final List<Token> COMMA = Lexer.tokens(",");

    private static final List<Token> CLOSE = Lexer.tokens(")");

    private Clauses() {}

    /** Reads the rows that follow VALUES, each of which must have so many values. */
    public static void rows(List<Token> statement, int width, Names names, RowConsumer consumer) {
        Tokens tokens = new Tokens(statement);
        Constants constants = new Constants(tokens, names);
        int at = tokens.is(0, "VALUES") || tokens.is(0, "VALUE") ? 1 : 0;
        while (true) {
            if (!tokens.is(at, "(")) {
                throw tokens.get(at).syntaxError("expected a row of values in brackets");
            }
            int close = tokens.partner(at);
            List<Cell> row = new ArrayList<>();
            for (int from = at + 1, to; from < close; from = to + 1) {
                to = tokens.find(",", from, close);
                if (to == from) {
                    throw tokens.get(from).syntaxError("expected a value");
                }
                Found constant = constants.signedAt(from);
                row.add(new Cell(
                        tokens.range(from, to), constant != null && constant.end() == to ? constant.literal() : null));
            }
            if (row.size() != width) {
                throw new BraidException(
                        ErrorCode.INVALID_STATEMENT,
                        "The row at " + tokens.get(at).place() + " has " + row.size() + " values for " + width
                                + " columns");
            }
            consumer.accept(tokens.get(at), row);
            if (close + 1 == tokens.size()) {
                return;
            } else if (!tokens.is(close + 1, ",")) {
                throw tokens.get(close + 1).syntaxError("expected a comma, or the end of the statement");
            }
            at = close + 2;
        }
    }

    /** Takes the columns that are DEFAULT out of the rows that follow VALUES, so that the source fills them in. */
    public static Given withoutDefaults(List<Token> statement, int width, Names names) {
        List<Integer> all = IntStream.range(0, width).boxed().toList();
        if (statement.stream().noneMatch(token -> token.is("DEFAULT"))) {
            return new Given(all, statement);
        }
        List<Integer> given = new ArrayList<>();
        List<Token> rows = new ArrayList<>();
        rows(statement, width, names, (start, row) -> {
            List<Integer> own =
                    all.stream().filter(i -> !row.get(i).isDefault()).toList();
            if (own.isEmpty() || (!rows.isEmpty() && !own.equals(given))) {
                throw new BraidException(
                        ErrorCode.NOT_SUPPORTED,
                        "The row at " + start.place()
                                + (own.isEmpty()
                                        ? " needs a value that is not DEFAULT"
                                        : " has DEFAULT in other columns than the first row. Give it an INSERT of its own"));
            } else if (rows.isEmpty()) {
                given.addAll(own);
            } else {
                rows.addAll(COMMA);
            }
            for (int i : own) {
                rows.addAll(i == own.get(0) ? List.of(start) : COMMA);
                rows.addAll(row.get(i).tokens());
            }
            rows.addAll(CLOSE);
        });
        return new Given(given, rows);
    }

    /** The query whose one row holds the values of some expressions. */
    public static List<Token> select(List<List<Token>> expressions) {
        List<Token> query = new ArrayList<>();
        for (List<Token> expression : expressions) {
            query.addAll(query.isEmpty() ? SELECT : COMMA);
            query.addAll(expression);
        }
        return query;
    }

    public static Change change(List<Token> statement) {
        Tokens tokens = new Tokens(statement);
        int where = tokens.find("WHERE", 0, tokens.size());
        boolean delete = tokens.is(0, "DELETE");
        int set = delete ? where : tokens.find("SET", 0, where);
        if (delete ? !tokens.is(1, "FROM") : set + 1 >= where) {
            throw tokens.get(delete ? 1 : set).syntaxError("expected " + (delete ? "FROM" : "SET and assignments"));
        }
        List<String> columns = new ArrayList<>();
        List<List<Token>> values = new ArrayList<>(delete ? List.of(Lexer.tokens("1")) : List.of());
        for (int from = set + 1, to; from < where; from = to + 1) {
            to = tokens.find(",", from, where);
            int equals = tokens.find("=", from, to);
            if (equals == from || equals + 1 >= to || !tokens.get(equals - 1).isName()) {
                throw tokens.get(from).syntaxError("expected column = value");
            }
            columns.add(tokens.get(equals - 1).text());
            values.add(tokens.range(equals + 1, to));
        }
        List<Token> query = select(values);
        query.addAll(Lexer.tokens("FROM"));
        query.addAll(tokens.range(delete ? 2 : 1, set));
        query.addAll(tokens.range(where, tokens.size()));
        return new Change(columns, query);
    }
}
