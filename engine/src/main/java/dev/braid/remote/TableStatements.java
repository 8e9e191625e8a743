package dev.braid.remote;

import dev.braid.catalog.Source;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.Dialect;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** Writes the statements that create, rename and drop a source's tables. */
public final class TableStatements {
    private TableStatements() {}

    /** Fails if the source has no type that holds all values of some column. */
    public static String create(Source source, TableName table, List<Symbol> columns) {
        Dialect dialect = source.dialect();
        List<String> definitions = new ArrayList<>();
        for (Symbol column : columns) {
            String columnType = dialect.types().ddl(column.type());
            if (columnType == null) {
                throw new BraidException(
                        ErrorCode.UNSUPPORTED_TYPE,
                        "Column '" + column.name() + "' has the type " + column.type() + ", which no type of catalog '"
                                + source.name() + "' holds exactly. CAST it to another");
            }
            definitions.add(dialect.syntax().quote(column.name()) + " " + columnType);
        }
        return dialect.writes().createTable(dialect.syntax().table(table), definitions);
    }

    public static String rename(Source source, TableName from, TableName to) {
        return source.dialect().writes().renameTable(from, to, source.dialect().syntax());
    }

    public static String drop(Source source, TableName table) {
        return "DROP TABLE " + source.dialect().syntax().table(table);
    }
}
