package dev.braid.statement;

import dev.braid.sql.Cursor;

/** Tells statements apart by their first words, and leaves the rest to each one's class. */
final class Grammar {
    private Grammar() {}

    static Statement statement(Cursor in) {
        ForeignStatements.refuse(in);
        Statement statement = head(in);
        in.expectEnd();
        return statement;
    }

    private static Statement head(Cursor in) {
        if (Select.isNext(in)) {
            return Select.parse(in);
        } else if (in.sees("UPDATE") || in.sees("DELETE")) {
            return Change.parse(in);
        } else if (in.accept("INSERT")) {
            return Insert.parse(in);
        } else if (in.accept("EXPLAIN")) {
            return Explain.parse(in);
        } else if (in.accept("SHOW")) {
            return show(in);
        } else if (in.acceptAny("DESCRIBE", "DESC")) {
            return Select.isNext(in) ? Explain.parse(in) : ShowColumns.parseDescribe(in);
        } else if (in.accept("CREATE")) {
            return isCatalog(in) ? CreateCatalog.parse(in) : CreateTableAs.parse(in);
        } else if (in.accept("DROP", "STATS")) {
            return new DropStats(Name.ofTable(in));
        } else if (in.accept("DROP")) {
            return isCatalog(in) ? DropCatalog.parse(in) : DropTable.parse(in);
        } else if (in.accept("ALTER", "CATALOG")) {
            return AlterCatalog.parse(in);
        } else if (in.accept("REFRESH")) {
            return Refresh.parse(in);
        } else if (in.accept("SWITCH")) {
            return new Switch(in.name("a catalog's name"));
        } else if (in.accept("USE")) {
            return new Use(Name.ofDatabase(in));
        } else if (in.accept("SET", "NAMES")) {
            return SetVariables.parseNames(in);
        } else if (in.accept("SET")) {
            return SetVariables.parse(in);
        } else if (in.accept("ANALYZE")) {
            return AnalyzeTable.parse(in);
        } else if (in.accept("CALL")) {
            return ExecuteStmt.parse(in);
        }
        throw in.expected("a statement: SELECT, WITH, INSERT, UPDATE, DELETE, EXPLAIN, SHOW, DESCRIBE, CREATE, DROP, "
                + "ALTER CATALOG, REFRESH, SWITCH, USE, SET, ANALYZE or CALL");
    }

    private static boolean isCatalog(Cursor in) {
        if (in.accept("CATALOG")) {
            return true;
        } else if (in.accept("TABLE")) {
            return false;
        }
        throw in.expected("CATALOG or TABLE. " + ForeignStatements.PASS_THROUGH);
    }

    private static Statement show(Cursor in) {
        in.acceptAny("FULL", "SESSION");
        if (in.accept("CATALOGS")) {
            return new ShowCatalogs(NamePattern.parse(in));
        } else if (in.accept("CREATE", "CATALOG")) {
            return new ShowCreateCatalog(in.name("a catalog's name"));
        } else if (in.accept("CREATE", "TABLE")) {
            return new ShowCreateTable(Name.ofTable(in));
        } else if (in.acceptAny("DATABASES", "SCHEMAS")) {
            return ShowDatabases.parse(in);
        } else if (in.accept("TABLES")) {
            return ShowTables.parse(in);
        } else if (in.acceptAny("COLUMNS", "FIELDS")) {
            return new ShowColumns(tableAfterFrom(in), NamePattern.parse(in));
        } else if (in.acceptAny("KEYS", "INDEX", "INDEXES")) {
            return new ShowKeys(tableAfterFrom(in));
        } else if (in.accept("VARIABLES")) {
            return new ShowVariables(NamePattern.parse(in));
        } else if (in.accept("PLUGINS")) {
            return new ShowPlugins(NamePattern.parse(in));
        } else if (in.accept("FUNCTIONS")) {
            return new ShowFunctions(NamePattern.parse(in));
        } else if (in.accept("TABLE", "STATS")) {
            return new ShowTableStats(Name.ofTable(in));
        } else if (in.accept("COLUMN", "STATS")) {
            return new ShowColumnStats(Name.ofTable(in), ColumnList.parse(in));
        }
        throw in.expected("CATALOGS, CREATE CATALOG, CREATE TABLE, DATABASES, TABLES, COLUMNS, KEYS, VARIABLES, "
                + "PLUGINS, FUNCTIONS, TABLE STATS or COLUMN STATS");
    }

    /** Reads {@code FROM table [FROM database]}. */
    private static Name tableAfterFrom(Cursor in) {
        if (!in.acceptAny("FROM", "IN")) {
            throw in.expected("FROM");
        }
        Name table = Name.ofTable(in);
        if (table.parts().size() == 1 && in.acceptAny("FROM", "IN")) {
            return Name.ofDatabase(in).then(table.last());
        }
        return table;
    }
}
