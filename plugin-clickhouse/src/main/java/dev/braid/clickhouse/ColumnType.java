package dev.braid.clickhouse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type as the server spells it, without the wrappers that leave its values as they are.
 *
 * @param name such as {@code Decimal}
 * @param arguments what is in the brackets, such as {@code 15, 2}
 */
record ColumnType(String name, String arguments, boolean nullable) {
    private static final Pattern INTEGER = Pattern.compile("(U?)Int(\\d+)");

    static ColumnType parse(String text) {
        int open = text.indexOf('(');
        String name = open < 0 ? text : text.substring(0, open);
        String arguments = open < 0 ? "" : text.substring(open + 1, text.length() - 1);
        return switch (name) {
            case "LowCardinality" -> parse(arguments);
            case "SimpleAggregateFunction" -> parse(arguments.substring(arguments.indexOf(", ") + 2));
            case "Nullable" -> parse(arguments).orNull(true);
            default -> new ColumnType(name, arguments, false);
        };
    }

    ColumnType orNull(boolean orNull) {
        return new ColumnType(name, arguments, orNull);
    }

    /** An argument that is a number. */
    int number(int index) {
        return Integer.parseInt(arguments.split(",", -1)[index].strip());
    }

    /** The type of an Array's elements. */
    ColumnType element() {
        return parse(arguments);
    }

    /** The bytes of an integer or a Decimal; 0 for any other type. */
    int numberWidth() {
        if (name.equals("Decimal")) {
            return number(0) <= 9 ? 4 : number(0) <= 18 ? 8 : number(0) <= 38 ? 16 : 32;
        }
        Matcher integer = INTEGER.matcher(name);
        return integer.matches() ? Integer.parseInt(integer.group(2)) / Byte.SIZE : 0;
    }

    boolean isSigned() {
        return !name.startsWith("UInt");
    }

    /** The fraction digits of a number or a time. */
    int scale() {
        return name.equals("Decimal") ? number(1) : name.equals("DateTime64") ? number(0) : 0;
    }

    /** The type without NULL. */
    @Override
    public String toString() {
        return arguments.isEmpty() ? name : name + "(" + arguments + ")";
    }
}
