package dev.braid.execution;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.braid.catalog.Table;
import dev.braid.spi.ReadRequest;
import dev.braid.spi.SourceColumn;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Keeps one query or write from using cached columns that the source has since changed. */
final class SchemaGuard {
    private static final long BURST_NANOS = 5_000_000;
    private static final Set<ErrorCode> MAY_BE_STALE = EnumSet.of(
            ErrorCode.SOURCE_ERROR,
            ErrorCode.TABLE_NOT_FOUND,
            ErrorCode.COLUMN_NOT_FOUND,
            ErrorCode.INVALID_VALUE,
            ErrorCode.VALUE_OUT_OF_RANGE,
            ErrorCode.CONSTRAINT_VIOLATED);

    private final Memory memory;
    private final Scope statement;
    private final Links links;
    private final Set<Table> verified =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>(2)));

    /** What an engine has learned of the tables and columns that it has cached. */
    static final class Memory {
        // Drivers describe a result's columns and a table's in different terms, so results are compared with results.
        private final Map<SourceColumn, String> descriptions = whileCached();
        private final Map<Table, Long> verifiedAtNanos = whileCached();

        private static <K, V> Map<K, V> whileCached() {
            return Caffeine.newBuilder()
                    .weakKeys()
                    .executor(Runnable::run)
                    .<K, V>build()
                    .asMap();
        }
    }

    SchemaGuard(Memory memory, Scope statement, Links links) {
        this.memory = memory;
        this.statement = statement;
        this.links = links;
    }

    /** Whether a request's own result shows any change in the columns that it gives. */
    static boolean checksItself(ReadRequest request) {
        if (!request.small()) {
            return false;
        }
        for (ReadRequest.Output column : request.columns()) {
            if (column.source() == null) {
                return false;
            }
        }
        return true;
    }

    /** Verifies the tables of some fragments, unless the results will show every change that matters. */
    void verifyBeforeReading(List<Fragment> fragments, Scope scope) {
        List<Table> tables = new ArrayList<>();
        for (Fragment fragment : fragments) {
            if (!checksItself(fragment.request())) {
                tables.addAll(fragment.tables());
            } else if (fragment.comparesValues()) {
                fragment.tables().forEach(table -> verifyOncePerBurst(table, scope));
            }
        }
        verify(tables, scope);
    }

    /** Asks the sources, side by side, about the tables not yet asked about. The caller holds no connection. */
    void verify(List<Table> tables, Scope scope) {
        List<CompletableFuture<Boolean>> answers = new ArrayList<>();
        for (Table table : tables) {
            if (verified.add(table)) {
                answers.add(scope.ask(() -> requireCurrent(table)));
            }
        }
        answers.forEach(scope::await);
    }

    /** Compares a result's descriptions of its columns with those known, and asks the source only if they differ. */
    void verify(Fragment fragment, List<@Nullable String> descriptions, Scope scope) {
        List<ReadRequest.Output> columns = fragment.request().columns();
        boolean same = true;
        for (int i = 0; i < columns.size() && same; i++) {
            String description = descriptions.get(i);
            same = description != null
                    && description.equals(memory.descriptions.get(columns.get(i).source()));
        }
        if (same) {
            return;
        }
        // Asked anew, since only an answer given after the result vouches for it.
        fragment.tables().forEach(table -> scope.await(scope.ask(() -> requireCurrent(table))));
        for (int i = 0; i < columns.size(); i++) {
            String description = descriptions.get(i);
            if (description != null) {
                memory.descriptions.put(columns.get(i).source(), description);
            }
        }
    }

    /** Verifies the target of a small write if a changed column could round its values, which sources do without an error. */
    void verifySmallWrite(Destination destination, Scope scope) {
        if (destination.columns().stream().anyMatch(column -> hasFraction(column.type()))) {
            verifyOncePerBurst(destination.table(), scope);
        }
    }

    /** Drops what is cached of the tables if a plugin has itself found one changed. Returns the failure. */
    BraidException forgetIfChanged(BraidException failure, List<Table> tables) {
        if (failure.code() == ErrorCode.SCHEMA_CHANGED) {
            tables.forEach(table -> table.source().forget(table));
        }
        return failure;
    }

    /** The change behind a failure of work that was not verified beforehand; else the failure itself. */
    BraidException blame(BraidException failure, List<Table> tables) {
        if (!MAY_BE_STALE.contains(failure.code())) {
            return forgetIfChanged(failure, tables);
        }
        try (Scope asking = statement.child()) {
            verify(tables, asking);
            return failure;
        } catch (BraidException e) {
            return e.code() == ErrorCode.SCHEMA_CHANGED ? e : failure;
        }
    }

    /** A burst of small statements shares an answer for about as long as any answer takes to be acted on. */
    private void verifyOncePerBurst(Table table, Scope scope) {
        Long last = memory.verifiedAtNanos.get(table);
        if (last == null || System.nanoTime() - last > BURST_NANOS) {
            verify(List.of(table), scope);
            memory.verifiedAtNanos.put(table, System.nanoTime());
        }
    }

    private static boolean hasFraction(DataType type) {
        return type.kind() == Kind.ARRAY
                ? hasFraction(type.elementType())
                : type.scale() > 0 || type.isFloating() || type.kind() == Kind.DATETIME;
    }

    private boolean requireCurrent(Table table) {
        if (links.patiently(table.source(), () -> table.source().isCurrent(table))) {
            return true;
        }
        table.source().forget(table);
        throw new BraidException(
                ErrorCode.SCHEMA_CHANGED, "The columns of " + table.name() + " have changed. Run the statement again");
    }
}
