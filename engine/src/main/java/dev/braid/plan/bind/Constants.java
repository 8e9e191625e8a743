package dev.braid.plan.bind;

import dev.braid.remote.Expression.Literal;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import dev.braid.sql.Token;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the constants of a statement: literals, parameters and variables. */
final class Constants {
    /** A constant, and the index of the token after it. */
    record Found(Literal literal, int end) {}

    private final Tokens tokens;
    private final Names names;

    Constants(Tokens tokens, Names names) {
        this.tokens = tokens;
        this.names = names;
    }

    /** The constant that starts at a token, or null if none does. */
    @Nullable
    Found at(int index) {
        Token token = tokens.get(index);
        return switch (token.type()) {
            case NUMBER -> new Found(number(token.text()), index + 1);
            case STRING -> new Found(Literal.of(token.text()), index + 1);
            case BINARY -> new Found(binary(token.text()), index + 1);
            case PARAMETER -> new Found(parameter(Integer.parseInt(token.text())), index + 1);
            case WORD -> word(token, index);
            default -> token.is("@@") ? variable(index + 1) : null;
        };
    }

    /** The same, in a list, where a number may have a sign. */
    @Nullable
    Found signedAt(int index) {
        if (tokens.is(index, "-") && tokens.is(index + 1, Token.Type.NUMBER)) {
            return new Found(number("-" + tokens.get(index + 1).text()), index + 2);
        }
        return at(index);
    }

    private @Nullable Found word(Token token, int index) {
        if (token.is("NULL")) {
            return new Found(Literal.of(null), index + 1);
        } else if (token.is("TRUE") || token.is("FALSE")) {
            return new Found(Literal.of(token.is("TRUE")), index + 1);
        } else if (token.text().startsWith("0x")) {
            return new Found(binary(token.text().substring(2)), index + 1);
        } else if (!tokens.is(index + 1, Token.Type.STRING)) {
            return null;
        }
        String text = tokens.get(index + 1).text();
        if (token.is("DATE")) {
            return new Found(Literal.of(text, DataType.DATE), index + 2);
        } else if (token.is("TIMESTAMP") || token.is("DATETIME")) {
            return new Found(
                    Literal.of(Values.convert(text, DataType.datetime(DataType.MAX_DATETIME_DIGITS))), index + 2);
        }
        return null;
    }

    private Found variable(int index) {
        int name = tokens.is(index + 1, ".") ? index + 2 : index;
        if (!tokens.get(name).isName()) {
            throw tokens.get(name).syntaxError("expected a variable's name");
        }
        return new Found(Literal.of(names.variable(tokens.get(name).text().toLowerCase(Locale.ROOT))), name + 1);
    }

    private Literal parameter(int index) {
        if (index >= names.parameters().size()) {
            throw new BraidException(ErrorCode.INVALID_PARAMETER, "No value was given for parameter " + (index + 1));
        }
        return Literal.of(names.parameters().get(index));
    }

    private static Literal binary(String digits) {
        return Literal.of(Values.fromHex("0x" + digits));
    }

    private static Literal number(String text) {
        if (text.indexOf('e') >= 0 || text.indexOf('E') >= 0) {
            return Literal.of(text, DataType.DOUBLE);
        } else if (text.length() > 100) {
            throw new BraidException(
                    ErrorCode.VALUE_OUT_OF_RANGE, "A number has " + text.length() + " digits, and the most is 38");
        } else if (text.indexOf('.') >= 0) {
            return Literal.of(new BigDecimal(text));
        }
        BigInteger value = new BigInteger(text);
        int bits = value.bitLength();
        DataType small = bits < 8 ? DataType.TINYINT : bits < 16 ? DataType.SMALLINT : DataType.INT;
        return Literal.of(new BigDecimal(value), bits < 32 ? small : bits < 64 ? DataType.BIGINT : DataType.LARGEINT);
    }
}
