package dev.braid.sql;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the name of a type, as a CAST or a catalog property spells it. */
public final class TypeNames {
    private static final Pattern SCALAR =
            Pattern.compile("([A-Z][A-Z0-9 ]*?)(?: \\( (\\d{1,9})(?: , (\\d{1,9}))? \\))?");
    private static final int MAX_TOKENS = 40;

    private TypeNames() {}

    public static DataType parse(String name) {
        return parse(Lexer.tokens(name));
    }

    public static DataType parse(List<Token> tokens) {
        int last = tokens.size() - 1;
        if (last > 2
                && last < MAX_TOKENS
                && tokens.get(0).is("ARRAY")
                && tokens.get(1).is("<")
                && tokens.get(last).is(">")) {
            return DataType.array(parse(tokens.subList(2, last)));
        }
        String name = tokens.stream().limit(MAX_TOKENS).map(Token::toString).collect(Collectors.joining(" "));
        Matcher parts = SCALAR.matcher(name.toUpperCase(Locale.ROOT));
        DataType type = parts.matches() ? scalar(parts.group(1), number(parts.group(2)), number(parts.group(3))) : null;
        if (type == null) {
            throw new BraidException(ErrorCode.UNSUPPORTED_TYPE, "Unknown type '" + name + "'");
        }
        return type;
    }

    private static @Nullable DataType scalar(String name, int size, int scale) {
        return switch (name) {
            case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
            case "TINYINT" -> DataType.TINYINT;
            case "SMALLINT" -> DataType.SMALLINT;
            case "INT", "INTEGER" -> DataType.INT;
            case "BIGINT", "SIGNED", "SIGNED INT", "SIGNED INTEGER" -> DataType.BIGINT;
            case "LARGEINT", "UNSIGNED", "UNSIGNED INT", "UNSIGNED INTEGER" -> DataType.LARGEINT;
            case "FLOAT" -> DataType.FLOAT;
            case "DOUBLE", "DOUBLE PRECISION", "REAL" -> DataType.DOUBLE;
            case "DECIMAL", "DECIMALV3", "NUMERIC" ->
                size < 0 ? DataType.decimal(38, 9) : DataType.decimal(size, Math.max(scale, 0));
            case "DATE", "DATEV2" -> DataType.DATE;
            case "DATETIME", "DATETIMEV2", "TIMESTAMP" -> DataType.datetime(Math.max(size, 0));
            case "CHAR", "CHARACTER", "VARCHAR" -> size < 0 ? DataType.STRING : DataType.varchar(size);
            case "STRING", "TEXT", "JSON" -> DataType.STRING;
            default -> null;
        };
    }

    private static int number(@Nullable String digits) {
        return digits == null ? -1 : Integer.parseInt(digits);
    }
}
