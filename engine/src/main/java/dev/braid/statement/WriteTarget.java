package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.access.Resource;
import dev.braid.catalog.Catalog;
import dev.braid.catalog.Table;
import dev.braid.execution.Destination;
import dev.braid.spi.WriteRequest;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import dev.braid.sql.Lexer;
import dev.braid.sql.Nearest;
import dev.braid.sql.Token;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Where a write goes, as it is spelled. */
record WriteTarget(Name table, List<String> partitions, ColumnList columns, PropertyList options) {
    /** Reads {@code t [PARTITION (..)] [(columns)] [PROPERTIES (..)]}. */
    static WriteTarget parse(Cursor in, boolean overwrite) {
        return new WriteTarget(
                Name.ofTable(in),
                overwrite && in.accept("PARTITION")
                        ? in.listInParentheses(() -> in.name("a partition's name"))
                        : List.of(),
                ColumnList.parse(in),
                PropertyList.parseOptional(in));
    }

    static WriteTarget of(String table, List<String> columns, Map<String, String> options) {
        List<Token> tokens = Lexer.tokens(table);
        if (tokens.isEmpty()) {
            throw new BraidException(ErrorCode.SYNTAX_ERROR, "The table's name is empty");
        }
        Cursor in = new Cursor(tokens);
        Name name = Name.ofTable(in);
        in.expectEnd();
        Map<String, Text> values = new LinkedHashMap<>();
        options.forEach((option, value) -> values.put(option.toLowerCase(Locale.ROOT), Text.of(value)));
        return new WriteTarget(name, List.of(), new ColumnList(columns), new PropertyList(values));
    }

    Destination resolve(Task task, WriteRequest.Mode mode) {
        Database database = task.resolver().writableDatabaseOf(table);
        Table found = task.resolver().table(database, table.last(), Privilege.LOAD);
        return new Destination(found, columns.of(found), mode, partitions, options(task, database.catalog()));
    }

    /** Overriding takes ADMIN, since a property may name the host that the catalog's password is sent to. */
    Map<String, String> options(Task task, Catalog catalog) {
        if (options.values().isEmpty()) {
            return Map.of();
        }
        task.resolver().require(Privilege.ADMIN, Resource.of(catalog.name()));
        List<String> known = task.run().await(catalog::pluginProperties);
        for (String name : options.values().keySet()) {
            if (!known.contains(name)) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "A write can override only its plugin's own properties, and catalog '" + catalog.name()
                                + "' has none named '" + name + "'" + Nearest.hint(name, known));
            }
        }
        return options.in(task);
    }
}
