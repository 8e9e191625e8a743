package dev.braid.function;

import static dev.braid.function.Parameter.ARRAY;
import static dev.braid.function.Parameter.EXACT;
import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.REAL;
import static dev.braid.function.Parameter.T;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.BOOLEAN;
import static dev.braid.spi.data.DataType.INT;
import static dev.braid.spi.data.DataType.STRING;
import static dev.braid.spi.data.DataType.TINYINT;

import dev.braid.function.Definition.Trait;
import dev.braid.remote.Expression;
import dev.braid.spi.Invocation;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The functions of text. They count code points, except for {@code length} and {@code ascii}. */
final class StringFunctions {
    /** DuckDB refuses positions and counts past 32 bits. */
    private static final String HUGE = " NOT BETWEEN -1000000000 AND 1000000000";

    private StringFunctions() {}

    static void define(Table table) {
        measures(table);
        parts(table);
        searches(table);
        changes(table);
        joins(table);
    }

    private static void measures(Table table) {
        table.scalar("length", TEXT)
                .alias("octet_length")
                .gives(INT)
                .local("strlen({0})")
                .java(a -> a.bytes(0).length);
        table.scalar("char_length", TEXT)
                .alias("character_length")
                .gives(INT)
                .local("length({0})")
                .java(a -> Texts.length(a.text(0)));
        table.scalar("bit_length", TEXT).gives(BIGINT).local("8 * strlen({0})");
        table.scalar("ascii", TEXT)
                .gives(INT)
                .local(LocalForm.unless("ascii({0}) > 127", "ascii({0})"))
                .java(a -> a.text(0).isEmpty() ? 0 : Byte.toUnsignedInt(a.bytes(0)[0]));
        table.scalar("strcmp", TEXT, TEXT)
                .gives(TINYINT)
                .local("CAST({0} > {1} AS TINYINT) - CAST({0} < {1} AS TINYINT)");
        table.scalar("null_or_empty", TEXT)
                .with(Trait.TAKES_NULLS)
                .gives(BOOLEAN)
                .local("coalesce({0}, '') = ''");
        table.scalar("not_null_or_empty", TEXT)
                .with(Trait.TAKES_NULLS)
                .gives(BOOLEAN)
                .local("coalesce({0}, '') <> ''");
    }

    private static void parts(Table table) {
        text(table, "substring", TEXT, INTEGER)
                .optional(INTEGER)
                .alias("substr", "mid")
                .local(StringFunctions::substring)
                .java(a -> Texts.substring(a.text(0), a.integer(1), a.integer(2, Long.MAX_VALUE)));
        text(table, "left", TEXT, INTEGER)
                .alias("strleft")
                .local(LocalForm.unless("{1} < 0 OR {1}" + HUGE, "left({0}, {1})"))
                .java(a -> Texts.substring(a.text(0), 1, a.integer(1)));
        text(table, "right", TEXT, INTEGER)
                .alias("strright")
                .local(LocalForm.unless("{1} < 0 OR {1}" + HUGE, "right({0}, {1})"))
                .java(a -> Texts.right(a.text(0), a.integer(1)));
        text(table, "split_part", TEXT, TEXT, INTEGER)
                .local(
                        "CASE WHEN {1} = '' AND {2} <> 0 THEN left({0}, 0) WHEN contains({0}, {1}) THEN string_split({0}, {1})[{2}] END");
        text(table, "substring_index", TEXT, TEXT, INTEGER).java(a -> Texts.upTo(a.text(0), a.text(1), a.integer(2)));
        trim(table, "trim", true, true);
        trim(table, "ltrim", true, false);
        trim(table, "rtrim", false, true);
    }

    private static void searches(Table table) {
        table.scalar("starts_with", TEXT, TEXT).gives(BOOLEAN).local("starts_with({0}, {1})");
        table.scalar("ends_with", TEXT, TEXT).gives(BOOLEAN).local("ends_with({0}, {1})");
        table.scalar("instr", TEXT, TEXT).gives(INT).local("instr({0}, {1})");
        table.scalar("locate", TEXT, TEXT)
                .optional(INTEGER)
                .alias("position")
                .gives(INT)
                .local(call -> call.operands().size() == 2 ? "instr({1}, {0})" : LocalForm.JAVA)
                .java(a -> Texts.locate(a.text(0), a.text(1), a.integer(2, 1)));
        table.scalar("find_in_set", TEXT, TEXT)
                .gives(INT)
                .local(call ->
                        LocalForm.strict(call, "coalesce(list_position(string_split(nullif({1}, ''), ','), {0}), 0)"));
        table.scalar("field", T, T)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .arranged(Coercions::comparable)
                .gives(INT)
                .local(call ->
                        "CASE WHEN {0} IS NULL THEN 0 ELSE coalesce(list_position([" + rest(call) + "], {0}), 0) END");
        text(table, "elt", INTEGER, TEXT)
                .variadic()
                .with(Trait.TAKES_NULLS)
                .local(call -> "[" + rest(call) + "][greatest({0}, 0)]");
        text(table, "regexp_extract", TEXT, TEXT, INTEGER)
                .arranged(StringFunctions::withGroup)
                .local(call -> "regexp_extract({0}, {1}, " + call.constant(2) + ")");
        text(table, "regexp_substr", TEXT, TEXT)
                .local("CASE WHEN regexp_matches({0}, {1}) THEN regexp_extract({0}, {1}) END");
        text(table, "regexp_replace", TEXT, TEXT, TEXT).local("regexp_replace({*}, 'g')");
        text(table, "regexp_replace_one", TEXT, TEXT, TEXT).local("regexp_replace({*})");
    }

    private static void changes(Table table) {
        // Unicode's simple mapping leaves the sharp s as it is, and DuckDB does not.
        text(table, "upper", TEXT)
                .alias("ucase")
                .local(LocalForm.unless("contains({0}, chr(223))", "upper({0})"))
                .java(a -> Texts.map(a.text(0), Character::toUpperCase));
        text(table, "lower", TEXT)
                .alias("lcase")
                .local("lower({0})")
                .java(a -> Texts.map(a.text(0), Character::toLowerCase));
        text(table, "initcap", TEXT).java(a -> Texts.capitalized(a.text(0)));
        // DuckDB keeps together a letter and its accents, and a carriage return and its line feed.
        text(table, "reverse", TEXT)
                .local(LocalForm.unless("strlen({0}) > length({0}) OR contains({0}, chr(13))", "reverse({0})"))
                .java(a -> new StringBuilder(a.text(0)).reverse().toString());
        table.scalar("reverse", ARRAY).local("list_reverse({0})");
        text(table, "replace", TEXT, TEXT, TEXT).local("replace({*})");
        text(table, "translate", TEXT, TEXT, TEXT).local("translate({*})");
        text(table, "insert", TEXT, INTEGER, INTEGER, TEXT)
                .alias("overlay")
                .java(a -> Texts.insert(a.text(0), a.integer(1), a.integer(2), a.text(3)));
    }

    private static void joins(Table table) {
        text(table, "concat", TEXT)
                .variadic()
                .local(call -> LocalForm.strict(call, "concat({*})"))
                .java(a -> a.values().stream().map(String::valueOf).collect(Collectors.joining()));
        text(table, "concat_ws", TEXT, TEXT).variadic().with(Trait.TAKES_NULLS).local("concat_ws({*})");
        table.scalar("concat_ws", TEXT, ARRAY)
                .means((a, environment) -> Functions.call("array_join", List.of(a.get(1), a.get(0)), environment));
        text(table, "repeat", TEXT, INTEGER).java(a -> Texts.repeat(a.text(0), a.integer(1)));
        text(table, "space", INTEGER).java(a -> Texts.repeat(" ", a.integer(0)));
        for (String name : List.of("lpad", "rpad")) {
            text(table, name, TEXT, INTEGER, TEXT)
                    .local(LocalForm.unless(
                            "{1} NOT BETWEEN 0 AND 1000 OR {2} = ''", name + "({0}, CAST({1} AS INTEGER), {2})"))
                    .java(a -> Texts.padded(a.text(0), a.integer(1), a.text(2), name.equals("lpad")));
        }
        for (Parameter number : List.of(EXACT, REAL)) {
            text(table, "money_format", number).java(StringFunctions::money);
        }
    }

    private static Definition text(Table table, String name, Parameter... parameters) {
        return table.scalar(name, parameters).gives(STRING);
    }

    private static void trim(Table table, String name, boolean start, boolean end) {
        // DuckDB trims a set of characters, which is the same only if there is one.
        text(table, name, TEXT)
                .optional(TEXT)
                .local(call -> call.operands().size() == 1
                        ? name + "({0}, ' ')"
                        : LocalForm.unless("length({1}) <> 1", name + "({*})"))
                .java(a -> Texts.trimmed(a.text(0), a.count() == 1 ? " " : a.text(1), start, end));
    }

    private static String substring(Invocation call) {
        String outside = "{1} = 0 OR {1} < -length({0}) OR {1}" + HUGE;
        return LocalForm.unless(
                call.operands().size() == 2 ? outside : outside + " OR {2} < 0 OR {2}" + HUGE, "substring({*})");
    }

    private static String rest(Invocation call) {
        return LocalForm.each(call, 1, "{}", ", ");
    }

    private static String money(Arguments a) {
        return a.value(0) instanceof Double number && !Double.isFinite(number)
                ? number.toString()
                : String.format(Locale.ROOT, "%,.2f", a.decimal(0).setScale(2, RoundingMode.HALF_UP));
    }

    private static List<Expression> withGroup(List<Expression> arguments) {
        int group = (Integer) Functions.constant(arguments.get(2), INT, "The group of regexp_extract");
        if (group < 0 || group > 9) {
            throw Functions.invalid("The group of regexp_extract must be from 0 to 9");
        }
        return arguments;
    }
}
