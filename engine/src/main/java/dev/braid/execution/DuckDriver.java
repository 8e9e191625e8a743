package dev.braid.execution;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.duckdb.DuckDBBindings;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * The members of DuckDB's driver that it does not make public, and that Braid cannot do without. Its public accessors
 * take a lock and often an object for each value, and have no infinite dates; its streaming result neither reports a
 * late error nor can be cancelled. This needs no JVM flag, but it does need the driver's version that Braid names.
 */
final class DuckDriver {
    private static final VarHandle OUT_DATA = field(DuckDBWritableVector.class, "data", ByteBuffer.class);
    private static final VarHandle OUT_VALIDITY = field(DuckDBWritableVector.class, "validity", ByteBuffer.class);
    private static final VarHandle OUT_REFERENCE = field(DuckDBWritableVector.class, "vectorRef", ByteBuffer.class);
    private static final VarHandle IN_DATA = field(DuckDBReadableVector.class, "data", ByteBuffer.class);
    private static final VarHandle IN_VALIDITY = field(DuckDBReadableVector.class, "validity", ByteBuffer.class);
    private static final VarHandle CONNECTION_LOCK = field(DuckDBConnection.class, "connRefLock", ReentrantLock.class);
    private static final MethodHandle INTERRUPT = method(DuckDBConnection.class, "interrupt");
    private static final MethodHandle CHECK_ERROR = method(DuckDBChunkedResult.class, "checkError");
    private static final MethodHandle GET_STRING =
            method(DuckDBBindings.class, "duckdb_vector_get_string", ByteBuffer.class, long.class);
    private static final MethodHandle SET_STRINGS = method(
            DuckDBBindings.class,
            "duckdb_vector_assign_string_elements",
            ByteBuffer.class,
            long.class,
            byte[].class,
            long[].class,
            int.class);

    private DuckDriver() {}

    /** The values' memory, in native byte order and all zero. */
    static ByteBuffer data(DuckDBWritableVector vector) {
        return (ByteBuffer) OUT_DATA.get(vector);
    }

    /** One bit for each row, set if it is not NULL; all clear at first. */
    static ByteBuffer validity(DuckDBWritableVector vector) {
        return (ByteBuffer) OUT_VALIDITY.get(vector);
    }

    static ByteBuffer data(DuckDBReadableVector vector) {
        return (ByteBuffer) IN_DATA.get(vector);
    }

    /** Null if no row is NULL. */
    static @Nullable ByteBuffer validity(DuckDBReadableVector vector) {
        return (ByteBuffer) IN_VALIDITY.get(vector);
    }

    /** Sets all rows from UTF-8 values that lie end to end. A length of -1 is NULL. */
    static void setStrings(DuckDBWritableVector vector, byte[] bytes, long[] lengths, int total) throws SQLException {
        try {
            SET_STRINGS.invokeExact((ByteBuffer) OUT_REFERENCE.get(vector), 0L, bytes, lengths, total);
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    static byte[] getString(ByteBuffer data, long row) throws SQLException {
        try {
            return (byte[]) GET_STRING.invokeExact(data, row);
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    /** Throws the error that ended a result, if one did. */
    static void checkError(DuckDBChunkedResult result) throws SQLException {
        try {
            CHECK_ERROR.invokeExact(result);
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    /** Makes whatever is running on a connection fail. */
    static void interrupt(DuckDBConnection connection) throws SQLException {
        ReentrantLock lock = (ReentrantLock) CONNECTION_LOCK.get(connection);
        lock.lock();
        try {
            INTERRUPT.invokeExact(connection);
        } catch (Throwable e) {
            throw rethrown(e);
        } finally {
            lock.unlock();
        }
    }

    private static SQLException rethrown(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof SQLException own ? own : new SQLException(failure);
    }

    private static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw wrongVersion(e);
        }
    }

    private static MethodHandle method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .unreflect(owner.getDeclaredMethod(name, parameters));
        } catch (ReflectiveOperationException e) {
            throw wrongVersion(e);
        }
    }

    private static LinkageError wrongVersion(ReflectiveOperationException cause) {
        return new LinkageError("The class path has another version of duckdb_jdbc than Braid depends on", cause);
    }
}
