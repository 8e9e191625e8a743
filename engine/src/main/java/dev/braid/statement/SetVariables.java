package dev.braid.statement;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import dev.braid.sql.Token;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code SET [SESSION] v = value | DEFAULT, ..}, which sets all of them or none. */
record SetVariables(List<Assignment> assignments) implements Statement.Command {
    /** A variable, and its value or null for its default. */
    record Assignment(Variable variable, @Nullable Text value) {}

    static SetVariables parse(Cursor in) {
        return new SetVariables(in.list(() -> assignment(in)));
    }

    /** Reads what follows {@code SET NAMES}, with which many scripts start. It changes nothing. */
    static SetVariables parseNames(Cursor in) {
        String charset = in.take("a character set", Token.Type.WORD, Token.Type.STRING);
        if (!charset.matches("(?i)utf8(mb[34])?")) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED, "Braid's text is always Unicode, as in SET NAMES utf8mb4");
        }
        return new SetVariables(List.of());
    }

    private static Assignment assignment(Cursor in) {
        in.accept("@@");
        if (in.sees("GLOBAL")) {
            throw new BraidException(
                    ErrorCode.NOT_SUPPORTED,
                    "A variable belongs to one session. To give all sessions another default, change the engine's settings");
        }
        if (in.acceptAny("SESSION", "LOCAL")) {
            in.accept(".");
        }
        Variable variable = Variable.named(in.name("a variable's name"));
        in.accept(":");
        in.expect("=");
        if (in.accept("DEFAULT")) {
            return new Assignment(variable, null);
        } else if (in.sees(Token.Type.PARAMETER)) {
            return new Assignment(variable, Text.parse(in, "a variable's value"));
        }
        String sign = in.accept("-") ? "-" : "";
        return new Assignment(
                variable, Text.of(sign + in.take("a value", Token.Type.STRING, Token.Type.NUMBER, Token.Type.WORD)));
    }

    @Override
    public long execute(Task task) {
        Map<Variable, Object> changes = new EnumMap<>(Variable.class);
        for (Assignment assignment : assignments) {
            Variable variable = assignment.variable();
            Text value = assignment.value();
            changes.put(
                    variable, value == null ? variable.defaultValue(task.settings()) : variable.read(value.in(task)));
        }
        task.changeSession(session -> session.with(changes));
        return 0;
    }
}
