package dev.braid.remote;

import dev.braid.catalog.TableColumn;
import dev.braid.spi.data.DataType;
import org.jspecify.annotations.Nullable;

/**
 * An expression as SQL.
 *
 * @param sortable false if it may be text that is too long for the source to sort or group by
 * @param column the table column that the SQL names, still in the source's own type; else null
 */
record Term(
        String sql,
        DataType type,
        Shape shape,
        boolean nullable,
        boolean sortable,
        @Nullable TableColumn column) {
    /** What the SQL is, which decides where it may stand. */
    enum Shape {
        NAME,
        CONSTANT,
        VALUE,
        CONDITION
    }

    static Term value(String sql, DataType type) {
        return new Term(sql, type, Shape.VALUE, true, true, null);
    }

    static Term condition(String sql) {
        return new Term(sql, DataType.BOOLEAN, Shape.CONDITION, true, true, null);
    }

    /** The same column, as seen from outside a derived table. */
    Term named(String name) {
        return new Term(name, type, Shape.NAME, nullable, sortable, column);
    }

    Term orNull() {
        return new Term(sql, type, shape, true, sortable, column);
    }

    Term unsortable() {
        return new Term(sql, type, shape, nullable, false, column);
    }

    /** This term, as something to sort or group by. */
    Term asKey() {
        if (!sortable) {
            throw new NotPushable("the source sorts and groups long text by its start only");
        }
        return this;
    }

    /** Puts SQL in brackets, unless it is plainly a name, a number or one call. */
    static String enclosed(String sql) {
        int open = 0;
        while (open < sql.length()
                && (Character.isLetterOrDigit(sql.charAt(open)) || "_.".indexOf(sql.charAt(open)) >= 0)) {
            open++;
        }
        return open == sql.length() || closesAtEnd(sql, open) ? sql : "(" + sql + ")";
    }

    // Quoted text could hide a bracket, so any bracket inside quotes, and any backslash, counts as "no".
    private static boolean closesAtEnd(String sql, int open) {
        if (sql.charAt(open) != '(') {
            return false;
        }
        int depth = 0;
        char quote = 0;
        for (int i = open; i < sql.length(); i++) {
            char next = sql.charAt(i);
            if (next == '\\' || next == '[' || (quote != 0 && (next == '(' || next == ')'))) {
                return false;
            } else if (quote != 0) {
                quote = next == quote ? 0 : quote;
            } else if (next == '\'' || next == '"' || next == '`') {
                quote = next;
            } else if (next == '(') {
                depth++;
            } else if (next == ')' && --depth == 0) {
                return i == sql.length() - 1;
            }
        }
        return false;
    }
}
