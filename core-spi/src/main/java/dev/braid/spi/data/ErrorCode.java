package dev.braid.spi.data;

/** The stable cause of a {@link BraidException}. A constant's name, number and SQLState never change. */
public enum ErrorCode {
    // The statement
    SYNTAX_ERROR(1001, "42601"),
    INVALID_STATEMENT(1002, "42000"),
    NOT_SUPPORTED(1003, "0A000"),
    CATALOG_NOT_FOUND(1004, "3D000"),
    DATABASE_NOT_FOUND(1005, "3F000"),
    TABLE_NOT_FOUND(1006, "42S02"),
    COLUMN_NOT_FOUND(1007, "42S22"),
    FUNCTION_NOT_FOUND(1008, "42883"),
    AMBIGUOUS_NAME(1009, "42702"),
    ALREADY_EXISTS(1010, "42710"),
    TYPE_MISMATCH(1011, "42804"),
    UNSUPPORTED_TYPE(1012, "0A000"),
    LIMIT_EXCEEDED(1013, "54000"),
    ACCESS_DENIED(1014, "42501"),
    READ_ONLY(1015, "25006"),
    INVALID_PARAMETER(1016, "07001"),

    // The data
    INVALID_VALUE(2001, "22018"),
    VALUE_OUT_OF_RANGE(2002, "22003"),
    TOO_MANY_ROWS(2003, "21000"),
    CONSTRAINT_VIOLATED(2004, "23000"),

    // The set-up
    INVALID_PROPERTY(3001, "HY024"),
    PLUGIN_ERROR(3002, "HY000"),
    DRIVER_ERROR(3003, "IM003"),
    STORAGE_ERROR(3004, "58030"),

    // The source
    CONNECTION_FAILED(4001, "08001"),
    LOGIN_FAILED(4002, "28000"),
    CONNECTION_LOST(4003, "08006"),
    POOL_EXHAUSTED(4004, "08004"),
    SOURCE_ERROR(4005, "HY000"),
    SCHEMA_CHANGED(4006, "HY000"),
    PARTIAL_WRITE(4007, "HY000"),
    OUTCOME_UNKNOWN(4008, "08007"),

    // The engine
    CANCELLED(5001, "57014"),
    TIMED_OUT(5002, "HYT00"),
    OUT_OF_RESOURCES(5003, "53000"),
    CLOSED(5004, "HY010"),
    INTERNAL_ERROR(5005, "XX000");

    private final int number;
    private final String sqlState;

    ErrorCode(int number, String sqlState) {
        this.number = number;
        this.sqlState = sqlState;
    }

    /** The vendor code that JDBC callers see. */
    public int number() {
        return number;
    }

    /** The five-character SQLState. */
    public String sqlState() {
        return sqlState;
    }
}
