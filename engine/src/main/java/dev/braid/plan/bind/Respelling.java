package dev.braid.plan.bind;

import dev.braid.plan.bind.Constants.Found;
import dev.braid.plan.bind.Shape.Slot;
import dev.braid.remote.Expression.Literal;
import dev.braid.sql.Token;
import dev.braid.sql.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Respells Braid's SQL, token by token, as the {@link Shape} that Calcite's parser reads. Every name is quoted, and every
 * special form of a function becomes a plain call. Names that start with {@code $} are for {@link Scalars} to resolve.
 */
final class Respelling {
    /** An operator that Calcite lacks travels as a marker between two of its own with the same precedence. */
    private static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("DIV", "* `$int_divide`() *"),
            Map.entry("^", "* `$bitxor`() *"),
            Map.entry("~", "`$bitnot`() *"),
            Map.entry("&", "+ `$bitand`() +"),
            Map.entry("|", "+ `$bitor`() +"),
            Map.entry("XOR", "OR `$xor`() OR"),
            Map.entry("||", "OR `$pipes`() OR"),
            Map.entry("&&", "AND"),
            Map.entry("!", "NOT"),
            Map.entry("!=", "<>"),
            Map.entry("<=>", "IS NOT DISTINCT FROM"),
            Map.entry("BINARY", ""),
            Map.entry("MOD", "%"),
            Map.entry("REGEXP", "RLIKE"),
            Map.entry("MINUS", "EXCEPT"));

    private static final List<String> AFTER_FROM = List.of("WHERE", "GROUP", "HAVING", "WINDOW");
    private static final List<String> CHAINED = List.of("&", "|", "XOR", "||", "OR");
    private static final List<String> MARKS =
            List.of(",", ".", "*", "/", "%", "+", "-", "=", "<>", "<", "<=", ">", ">=");

    private final Tokens tokens;
    private final Constants constants;
    private final Keywords keywords;
    private final Shape shape;

    private Respelling(Tokens tokens, Names names) {
        this.tokens = tokens;
        this.constants = new Constants(tokens, names);
        this.keywords = new Keywords(tokens);
        this.shape = new Shape(tokens);
    }

    static Shape of(Tokens tokens, Names names) {
        Respelling respelling = new Respelling(tokens, names);
        respelling.range(0, tokens.size());
        return respelling.shape;
    }

    private void range(int from, int to) {
        int openCases = 0;
        boolean inFrame = false;
        boolean lacksFrom = false;
        int at = from;
        while (at < to) {
            Token token = tokens.get(at);
            String word = token.type() == Token.Type.WORD && !tokens.is(at - 1, ".")
                    ? token.text().toUpperCase(Locale.ROOT)
                    : null;
            boolean keyword = word != null && keywords.isKeyword(word, at, openCases > 0, inFrame);
            boolean named = tokens.is(at - 1, ".") || (at > from && keywords.isAlias(at, to));
            Found constant = named || (keyword && keywords.followsIs(at))
                    ? null
                    : keywords.followsOperand(at) ? constants.at(at) : constants.signedAt(at);
            if (constant != null) {
                boolean positional = token.type() == Token.Type.NUMBER
                        && constant.literal().type().isInteger();
                at = add(shape.number(new Slot.Value(constant.literal(), positional)), at, constant.end());
            } else if (word != null && keyword) {
                openCases += word.equals("CASE") ? 1 : word.equals("END") ? -1 : 0;
                inFrame |= word.equals("ROWS") || word.equals("RANGE") || word.equals("FETCH");
                if (lacksFrom && AFTER_FROM.contains(word)) {
                    add("FROM `dual`", at, at + 1);
                }
                boolean hasFrom = AFTER_FROM.contains(word) || (word.equals("FROM") && !tokens.is(at - 1, "DISTINCT"));
                lacksFrom = word.equals("SELECT") || (lacksFrom && !hasFrom);
                at = keyword(word, at, to);
            } else if (afterName(at) < to && tokens.isAny(afterName(at), "->", "->>")) {
                at = jsonPath(at, afterName(at));
            } else if (word != null) {
                at = word(word, at, to);
            } else if (token.type() == Token.Type.MARK) {
                at = mark(token, at);
            } else {
                at = add(Shape.quoted(token.text()), at, at + 1);
            }
        }
    }

    private int keyword(String word, int at, int to) {
        int rollup = word.equals("GROUP") && tokens.is(at + 1, "BY") ? tokens.find("WITH", at, to) : to;
        if (rollup < to && tokens.is(rollup + 1, "ROLLUP") && tokens.find("SELECT", at, rollup) == rollup) {
            return call("GROUP BY ROLLUP", at, rollup + 2, at + 2, rollup);
        } else if (word.equals("EXCEPT") && tokens.is(at - 1, "*") && tokens.is(at + 1, "(")) {
            return add(", `$except`", at, at + 1);
        } else if ((word.equals("LEFT") || word.equals("RIGHT"))
                && (tokens.is(at + 1, "SEMI") || tokens.is(at + 1, "ANTI"))
                && tokens.is(at + 2, "JOIN")) {
            // The parser skips the comment, which keeps the shape apart from that of an outer join.
            return add(word + " /* " + tokens.get(at + 1).text() + " */ JOIN", at + 1, at + 3);
        } else if (word.equals("SEMI") || word.equals("ANTI")) {
            throw tokens.get(at).syntaxError("expected LEFT or RIGHT before this");
        }
        add(OPERATORS.getOrDefault(word, word), at, at + 1);
        List<Literal> list = word.equals("IN") && tokens.is(at + 1, "(") ? constantList(at + 1) : null;
        return list == null
                ? at + 1
                : add("(" + shape.number(new Slot.ValueList(list)) + ")", at + 1, tokens.next(at + 1));
    }

    /** The index after a name and the further parts that dots join to it. */
    private int afterName(int at) {
        int end = at + 1;
        while (tokens.is(end, ".")) {
            end += 2;
        }
        return end;
    }

    private int jsonPath(int at, int arrow) {
        if (!keywords.isName(at) || !tokens.is(arrow + 1, Token.Type.STRING)) {
            throw tokens.get(arrow).syntaxError("expected a column before this, and a JSON path in quotes after it");
        }
        String function = tokens.is(arrow, "->") ? "`json_extract`" : "`$json_text`";
        return call(function, at, arrow + 2, at, arrow, arrow + 1, arrow + 2);
    }

    private @Nullable List<Literal> constantList(int open) {
        List<Literal> list = new ArrayList<>();
        int at = open;
        do {
            Found constant = constants.signedAt(at + 1);
            if (constant == null) {
                return null;
            }
            list.add(constant.literal());
            at = constant.end();
        } while (tokens.is(at, ","));
        return at == tokens.partner(open) ? list : null;
    }

    private int mark(Token token, int at) {
        if (token.is("(") || token.is("[")) {
            boolean array = token.is("[") && !keywords.followsOperand(at);
            int close = tokens.partner(at);
            add(array ? "`array`(" : groupsMarker(at, close) ? "`$same`(" : token.text(), at, at + 1);
            range(at + 1, close);
            return add(array ? ")" : tokens.get(close).text(), close, close + 1);
        }
        String spelling = MARKS.contains(token.text()) ? token.text() : OPERATORS.get(token.text());
        if (spelling == null) {
            throw token.syntaxError(token.is(";") ? "one statement at a time" : "there is no such operator");
        }
        return add(spelling, at, at + 1);
    }

    // The parser drops brackets, which would let a marker inside them bind to what is outside.
    private boolean groupsMarker(int open, int close) {
        boolean grouping = tokens.is(open, "(") && !keywords.followsOperand(open) && !tokens.is(open - 1, "IN");
        return grouping
                && tokens.find("SELECT", open + 1, close) == close
                && tokens.find(",", open + 1, close) == close
                && tokens.find("BY", open + 1, close) == close
                && (tokens.is(close + 1, "^")
                        || CHAINED.stream().anyMatch(operator -> tokens.find(operator, open + 1, close) < close));
    }

    private int word(String word, int at, int to) {
        if (word.equals("INTERVAL")) {
            for (int unit = at + 1 < to ? tokens.next(at + 1) : to; unit < to; unit = tokens.next(unit)) {
                if (Keywords.unit(tokens.get(unit)) != null && keywords.followsOperand(unit)) {
                    return call("`$interval_" + Keywords.unit(tokens.get(unit)) + "`", at, unit + 1, at + 1, unit);
                }
            }
        }
        if (tokens.is(at + 1, "(")) {
            int end = specialCall(word, at, at + 2, tokens.partner(at + 1));
            if (end >= 0) {
                return end;
            }
        }
        boolean call = Keywords.isCallWithoutBrackets(word) && !tokens.is(at + 1, "(");
        return add(Shape.quoted(tokens.get(at).text()) + (call ? "()" : ""), at, at + 1);
    }

    /** Respells a call that has keywords among its arguments, and gives the index after it; else -1. */
    private int specialCall(String word, int at, int first, int close) {
        int end = close + 1;
        int from = tokens.find("FROM", first, close);
        String name = word.toLowerCase(Locale.ROOT);
        return switch (word) {
            case "CAST", "TRY_CAST" -> cast(name, at, first, tokens.find("AS", first, close), close);
            case "CONVERT" -> cast("cast", at, first, tokens.find(",", first, close), close);
            case "EXTRACT" ->
                from == first + 1 ? call(Shape.quoted(tokens.get(first).text()), at, end, from + 1, close) : -1;
            case "SUBSTRING", "SUBSTR" -> {
                int length = tokens.find("FOR", first, close);
                yield from == close
                        ? -1
                        : call(Shape.quoted(name), at, end, first, from, from + 1, length, length + 1, close);
            }
            case "POSITION" -> {
                int in = tokens.find("IN", first, close);
                yield in == close ? -1 : call("`locate`", at, end, first, in, in + 1, close);
            }
            case "TRIM" -> {
                String side = tokens.is(first, "LEADING") ? "ltrim" : tokens.is(first, "TRAILING") ? "rtrim" : "trim";
                int characters = side.equals("trim") && !tokens.is(first, "BOTH") ? first : first + 1;
                yield from == close ? -1 : call(Shape.quoted(side), at, end, from + 1, close, characters, from);
            }
            case "TIMESTAMPDIFF", "TIMESTAMPADD" -> {
                String unit = Keywords.unit(tokens.get(first));
                int comma = tokens.find(",", Math.min(first + 2, close), close);
                if (unit == null || comma == close) {
                    throw tokens.get(first).syntaxError("expected a unit such as DAY, and two values");
                }
                yield call(
                        Shape.quoted(unit + (word.endsWith("ADD") ? "_add" : "_diff")),
                        at,
                        end,
                        comma + 1,
                        close,
                        first + 2,
                        comma);
            }

            case "QUERY" -> tokens.is(first + 1, "=") ? passthrough(at, first, close) : -1;
            default -> orderedAggregate(name, at, first, close);
        };
    }

    private int cast(String name, int at, int first, int as, int close) {
        if (as == close) {
            throw tokens.get(close).syntaxError("expected a type");
        }
        add("`$" + name + "`(", at, first);
        range(first, as);
        return add(
                ", " + shape.number(new Slot.TypeName(TypeNames.parse(tokens.range(as + 1, close)))) + ")",
                as,
                close + 1);
    }

    private int orderedAggregate(String name, int at, int first, int close) {
        int separator = tokens.find("SEPARATOR", first, close);
        int order = tokens.find("ORDER", first, separator);
        if (order == close || tokens.find("SELECT", first, order) < order) {
            return -1;
        }
        call(Shape.quoted(name), at, close + 1, first, order, separator + 1, close);
        if (order < separator) {
            add("WITHIN GROUP (", order, order + 1);
            range(order, separator);
            add(")", close, close + 1);
        }
        return close + 1;
    }

    private int passthrough(int at, int first, int close) {
        Map<String, String> arguments = new HashMap<>();
        for (int key = first; key < close; key += 4) {
            Found value = constants.at(key + 2);
            if (!tokens.is(key + 1, "=") || value == null || !(value.literal().value() instanceof String text)) {
                throw tokens.get(key).syntaxError("expected 'name' = 'value'");
            }
            arguments.put(tokens.get(key).text().toLowerCase(Locale.ROOT), text);
        }
        String catalog = arguments.remove("catalog");
        String sql = arguments.remove("query");
        if (catalog == null || sql == null || !arguments.isEmpty()) {
            throw tokens.get(at).syntaxError("expected query('catalog' = '..', 'query' = '..')");
        }
        return add("`$query`.`" + shape.number(new Slot.Passthrough(catalog, sql)) + "`", at, close + 1);
    }

    /** Adds a plain call for the tokens up to {@code end}. Its arguments are pairs of start and end; empty ones are left out. */
    private int call(String quotedName, int at, int end, int... arguments) {
        add(quotedName + "(", at, at + 1);
        for (int i = 0; i < arguments.length; i += 2) {
            if (i > 0 && arguments[i] < arguments[i + 1]) {
                add(",", at, at + 1);
            }
            range(arguments[i], arguments[i + 1]);
        }
        return add(")", end - 1, end);
    }

    private int add(Object line, int first, int end) {
        shape.add(line.toString(), first, end);
        return end;
    }
}
