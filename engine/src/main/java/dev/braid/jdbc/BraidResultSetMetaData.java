package dev.braid.jdbc;

import dev.braid.Column;
import dev.braid.spi.data.DataType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The columns of a result. */
record BraidResultSetMetaData(List<Column> columns) implements ResultSetMetaData, Unwrapping {
    private Column column(int index) throws SQLException {
        if (index < 1 || index > columns.size()) {
            throw Failures.noSuch("column", index, columns.size());
        }
        return columns.get(index - 1);
    }

    private DataType type(int index) throws SQLException {
        return column(index).type();
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int index) throws SQLException {
        return column(index).name();
    }

    @Override
    public String getColumnName(int index) throws SQLException {
        return column(index).name();
    }

    @Override
    public int getColumnType(int index) throws SQLException {
        return JdbcTypes.code(type(index));
    }

    @Override
    public String getColumnTypeName(int index) throws SQLException {
        return JdbcTypes.name(type(index));
    }

    @Override
    public String getColumnClassName(int index) throws SQLException {
        return JdbcTypes.javaClass(type(index)).getName();
    }

    @Override
    public int getColumnDisplaySize(int index) throws SQLException {
        return JdbcTypes.displaySize(type(index));
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return JdbcTypes.size(type(index));
    }

    @Override
    public int getScale(int index) throws SQLException {
        return JdbcTypes.scale(type(index));
    }

    @Override
    public boolean isCaseSensitive(int index) throws SQLException {
        return type(index).isText();
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return type(index).isNumber();
    }

    @Override
    public int isNullable(int index) {
        return columnNullableUnknown;
    }

    @Override
    public String getCatalogName(int index) {
        return "";
    }

    @Override
    public String getSchemaName(int index) {
        return "";
    }

    @Override
    public String getTableName(int index) {
        return "";
    }

    @Override
    public boolean isSearchable(int index) {
        return true;
    }

    @Override
    public boolean isReadOnly(int index) {
        return true;
    }

    @Override
    public boolean isWritable(int index) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int index) {
        return false;
    }

    @Override
    public boolean isAutoIncrement(int index) {
        return false;
    }

    @Override
    public boolean isCurrency(int index) {
        return false;
    }
}
