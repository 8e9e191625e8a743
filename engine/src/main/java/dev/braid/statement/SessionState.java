package dev.braid.statement;

import static java.util.Objects.requireNonNull;

import dev.braid.catalog.Settings;
import dev.braid.spi.WriteRequest;
import java.time.Duration;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's user, place and variables at one moment. A statement sees the one that held when it started. */
public final class SessionState {
    private final String user;
    private final @Nullable String catalog;
    private final @Nullable String database;
    private final Map<Variable, Object> variables;

    private SessionState(
            String user, @Nullable String catalog, @Nullable String database, Map<Variable, Object> variables) {
        this.user = user;
        this.catalog = catalog;
        this.database = database;
        this.variables = variables;
    }

    /** The state of a new session. */
    public static SessionState initial(String user, Settings settings) {
        Map<Variable, Object> variables = new EnumMap<>(Variable.class);
        for (Variable variable : Variable.values()) {
            variables.put(variable, variable.defaultValue(settings));
        }
        return new SessionState(user, null, null, variables);
    }

    public SessionState forUser(String other) {
        return new SessionState(other, catalog, database, variables);
    }

    public String user() {
        return user;
    }

    public @Nullable String catalog() {
        return catalog;
    }

    public @Nullable String database() {
        return database;
    }

    public ZoneId zone() {
        return (ZoneId) get(Variable.TIME_ZONE);
    }

    /** The limit on a statement's time; zero means none. */
    public Duration timeout() {
        return Duration.ofSeconds((Integer) get(Variable.QUERY_TIMEOUT));
    }

    /** How an INSERT INTO writes. */
    WriteRequest.Mode appendMode() {
        return isOn(Variable.ENABLE_ODBC_TRANSCATION) ? WriteRequest.Mode.APPEND : WriteRequest.Mode.STREAM;
    }

    Object get(Variable variable) {
        return requireNonNull(variables.get(variable));
    }

    boolean isOn(Variable variable) {
        return (Boolean) get(variable);
    }

    SessionState at(@Nullable String otherCatalog, @Nullable String otherDatabase) {
        return new SessionState(user, otherCatalog, otherDatabase, variables);
    }

    SessionState with(Map<Variable, Object> changes) {
        Map<Variable, Object> changed = new EnumMap<>(variables);
        changed.putAll(changes);
        return new SessionState(user, catalog, database, changed);
    }
}
