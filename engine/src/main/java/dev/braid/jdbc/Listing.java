package dev.braid.jdbc;

import dev.braid.Column;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.DataType;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that JDBC prescribes for each metadata result. {@code #} marks an integer and {@code ?} a boolean. */
enum Listing {
    CATALOGS("TABLE_CAT"),
    SCHEMAS("TABLE_SCHEM TABLE_CATALOG"),
    TABLE_TYPES("TABLE_TYPE"),
    TABLES("""
            TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
            SELF_REFERENCING_COL_NAME REF_GENERATION"""),
    COLUMNS("""
            TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH
            #DECIMAL_DIGITS #NUM_PREC_RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB
            #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE #SOURCE_DATA_TYPE
            IS_AUTOINCREMENT IS_GENERATEDCOLUMN"""),
    PRIMARY_KEYS("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #KEY_SEQ PK_NAME"),
    TYPES("""
            TYPE_NAME #DATA_TYPE #PRECISION LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS #NULLABLE ?CASE_SENSITIVE
            #SEARCHABLE ?UNSIGNED_ATTRIBUTE ?FIXED_PREC_SCALE ?AUTO_INCREMENT LOCAL_TYPE_NAME #MINIMUM_SCALE
            #MAXIMUM_SCALE #SQL_DATA_TYPE #SQL_DATETIME_SUB #NUM_PREC_RADIX"""),
    FUNCTIONS("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS #FUNCTION_TYPE SPECIFIC_NAME"),
    FUNCTION_COLUMNS("""
            FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME #COLUMN_TYPE #DATA_TYPE TYPE_NAME #PRECISION #LENGTH
            #SCALE #RADIX #NULLABLE REMARKS #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SPECIFIC_NAME"""),
    PROCEDURES("""
            PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS #PROCEDURE_TYPE
            SPECIFIC_NAME"""),
    PROCEDURE_COLUMNS("""
            PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME #COLUMN_TYPE #DATA_TYPE TYPE_NAME #PRECISION
            #LENGTH #SCALE #RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB #CHAR_OCTET_LENGTH
            #ORDINAL_POSITION IS_NULLABLE SPECIFIC_NAME"""),
    TABLE_PRIVILEGES("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE"),
    COLUMN_PRIVILEGES("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE"),
    ROW_COLUMNS("#SCOPE COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH #DECIMAL_DIGITS #PSEUDO_COLUMN"),
    PSEUDO_COLUMNS("""
            TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #DATA_TYPE #COLUMN_SIZE #DECIMAL_DIGITS #NUM_PREC_RADIX
            COLUMN_USAGE REMARKS #CHAR_OCTET_LENGTH IS_NULLABLE"""),
    FOREIGN_KEYS("""
            PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME
            #KEY_SEQ #UPDATE_RULE #DELETE_RULE FK_NAME PK_NAME #DEFERRABILITY"""),
    INDEXES("""
            TABLE_CAT TABLE_SCHEM TABLE_NAME ?NON_UNIQUE INDEX_QUALIFIER INDEX_NAME #TYPE #ORDINAL_POSITION COLUMN_NAME
            ASC_OR_DESC #CARDINALITY #PAGES FILTER_CONDITION"""),
    USER_TYPES("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME #DATA_TYPE REMARKS #BASE_TYPE"),
    SUPER_TYPES("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME"),
    SUPER_TABLES("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME"),
    ATTRIBUTES("""
            TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME #DATA_TYPE ATTR_TYPE_NAME #ATTR_SIZE #DECIMAL_DIGITS #NUM_PREC_RADIX
            #NULLABLE REMARKS ATTR_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE
            SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE #SOURCE_DATA_TYPE"""),
    CLIENT_INFO("NAME #MAX_LEN DEFAULT_VALUE DESCRIPTION");

    private final String layout;

    Listing(String layout) {
        this.layout = layout;
    }

    Rows rows() {
        return new Rows(Arrays.stream(layout.split("\\s")).map(Listing::column).toList());
    }

    ResultSet empty() {
        return rows().result();
    }

    private static Column column(String marked) {
        return switch (marked.charAt(0)) {
            case '#' -> new Column(marked.substring(1), DataType.INT);
            case '?' -> new Column(marked.substring(1), DataType.BOOLEAN);
            default -> new Column(marked, DataType.STRING);
        };
    }

    /** Collects a listing's rows. */
    static final class Rows {
        private final List<Column> columns;
        private final List<String> names;
        private final Batch batch;
        private int count;

        private Rows(List<Column> columns) {
            this.columns = columns;
            this.names = columns.stream().map(Column::name).toList();
            this.batch = new Batch(columns.stream().map(Column::type).toList(), 0);
        }

        /** Starts a row with the values of its first columns. Those that are not {@linkplain #with set} are NULL. */
        Rows add(@Nullable Object... first) {
            endRow();
            count++;
            for (int i = 0; i < first.length; i++) {
                batch.column(i).append(first[i]);
            }
            return this;
        }

        Rows with(String column, @Nullable Object value) {
            batch.column(names.indexOf(column)).append(value);
            return this;
        }

        ResultSet result() {
            endRow();
            return new BraidResultSet(columns, batch);
        }

        private void endRow() {
            for (int i = 0; i < columns.size(); i++) {
                if (batch.column(i).size() < count) {
                    batch.column(i).appendNull();
                }
            }
        }
    }
}
