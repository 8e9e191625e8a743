package dev.braid.statement;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Values;
import dev.braid.sql.Cursor;
import dev.braid.sql.Token;

/** A string in a statement's head, or a {@code ?} that stands for one. */
@FunctionalInterface
interface Text {
    String in(Task task);

    static Text of(String text) {
        return task -> text;
    }

    static Text parse(Cursor in, String what) {
        if (!in.sees(Token.Type.PARAMETER)) {
            return of(in.string(what));
        }
        int index = Integer.parseInt(in.take(what, Token.Type.PARAMETER));
        return task -> {
            Object value = task.parameters().get(index);
            if (value == null) {
                throw new BraidException(
                        ErrorCode.INVALID_PARAMETER,
                        "Parameter " + (index + 1) + " is " + what + ", and cannot be NULL");
            }
            return value instanceof String text ? text : Values.toText(value, Values.typeOf(value));
        };
    }
}
