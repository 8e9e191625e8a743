package dev.braid.statement;

import dev.braid.access.Privilege;
import dev.braid.access.Resource;
import dev.braid.catalog.Catalog;
import dev.braid.execution.QueryPlan;
import dev.braid.sql.Quotes;
import java.util.stream.Collectors;

/** {@code SHOW CREATE CATALOG c}, which can be run again once its masked secrets are put back. */
record ShowCreateCatalog(String name) implements Statement.Query {
    @Override
    public QueryPlan plan(Task task) {
        task.resolver().require(Privilege.ADMIN, Resource.of(name));
        Catalog catalog = task.resolver().catalog(name);
        String comment = catalog.comment().isEmpty() ? "" : " COMMENT " + Quotes.text(catalog.comment());
        String properties = catalog.maskedProperties().entrySet().stream()
                .map(property -> "  " + Quotes.text(property.getKey()) + " = " + Quotes.text(property.getValue()))
                .collect(Collectors.joining(",\n", " PROPERTIES (\n", "\n)"));
        Listing rows = new Listing("Catalog", "CreateCatalog");
        rows.add(catalog.name(), "CREATE CATALOG " + Quotes.name(catalog.name()) + comment + properties);
        return rows.toPlan();
    }
}
