package dev.braid.spi;

import dev.braid.spi.data.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function, for a {@link Template} to write.
 *
 * @param type the Braid type of the result
 * @param castType that type's {@linkplain Syntax#castType name in the source}, if it has one
 * @param clauses the SQL of an aggregate's {@code distinct}, {@code order} and {@code over}, where the call has them
 */
public record Invocation(
        List<Operand> operands, DataType type, @Nullable String castType, Map<String, String> clauses) {
    /**
     * An argument.
     *
     * @param sql its SQL, in brackets unless it is safe beside any operator; null for a constant with no literal
     * @param constant its value if it is a constant other than NULL
     */
    public record Operand(
            @Nullable String sql, DataType type, @Nullable Object constant) {}

    public DataType type(int operand) {
        return operands.get(operand).type();
    }

    public @Nullable Object constant(int operand) {
        return operands.get(operand).constant();
    }

    /** Whether an operand is an integer constant from {@code min} to {@code max}. */
    public boolean isConstantIn(int operand, long min, long max) {
        return type(operand).isInteger()
                && constant(operand) instanceof Number number
                && number.longValue() >= min
                && number.longValue() <= max;
    }

    /** Whether no operand is a BIGINT, so that integer arithmetic has a wider type for its result and cannot overflow. */
    public boolean hasNoBigint() {
        return operands.stream().noneMatch(operand -> operand.type().equals(DataType.BIGINT));
    }

    /** Whether the result's type holds every value of the first operand's: a cast that cannot round or fail. */
    public boolean isWidening() {
        return type.holds(type(0));
    }

    /**
     * Fills in a pattern, or gives null if that cannot be done.
     *
     * <ul>
     *   <li>{@code {0}}, {@code {1}}: an operand. {@code {*}}: all of them, with commas between.
     *   <li>{@code {type}}: the result's cast type.
     *   <li>{@code {distinct}}, {@code {order}}, {@code {over}}: a clause, or nothing. A call that has a clause cannot
     *       use a pattern without a place for it.
     * </ul>
     *
     * Other text in braces stays as it is.
     */
    public @Nullable String fill(String pattern) {
        for (String clause : clauses.keySet()) {
            if (!pattern.contains("{" + clause + "}")) {
                return null;
            }
        }
        StringBuilder sql = new StringBuilder();
        int copied = 0;
        for (int close = pattern.indexOf('}'); close >= 0; close = pattern.indexOf('}', copied)) {
            int open = pattern.lastIndexOf('{', close);
            String part = open < copied ? "}" : part(pattern.substring(open + 1, close));
            if (part == null) {
                return null;
            }
            sql.append(pattern, copied, open < copied ? close : open).append(part);
            copied = close + 1;
        }
        return sql.append(pattern, copied, pattern.length()).toString();
    }

    /** All operands with a separator between them, or null if one has no SQL. */
    public @Nullable String join(String separator) {
        List<@Nullable String> all =
                operands.stream().<@Nullable String>map(Operand::sql).toList();
        return all.contains(null) ? null : String.join(separator, all);
    }

    private @Nullable String part(String name) {
        return switch (name) {
            case "*" -> join(", ");
            case "type" -> castType;
            case "distinct", "order", "over" -> clauses.getOrDefault(name, "");
            default ->
                name.length() == 1 && Character.isDigit(name.charAt(0))
                        ? operands.get(name.charAt(0) - '0').sql()
                        : "{" + name + "}";
        };
    }
}
