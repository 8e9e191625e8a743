package dev.braid.function;

import dev.braid.function.Functions.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Definitions by name. The forms of one name are tried in the order in which they were added. */
final class Table {
    private final Map<String, List<Definition>> forms = new LinkedHashMap<>();

    /** A table with the rows that some code adds. */
    static Table of(Consumer<Table> rows) {
        Table table = new Table();
        rows.accept(table);
        for (List<Definition> function : List.copyOf(table.forms.values())) {
            function.forEach(form -> form.aliases().forEach(alias -> table.forms.put(alias, function)));
        }
        return table;
    }

    Definition scalar(String name, Parameter... parameters) {
        return add(name, Role.SCALAR, parameters);
    }

    Definition aggregate(String name, Parameter... parameters) {
        return add(name, Role.AGGREGATE, parameters);
    }

    Definition window(String name, Parameter... parameters) {
        return add(name, Role.WINDOW, parameters);
    }

    /** Each name and alias, with its forms. */
    Map<String, List<Definition>> forms() {
        return forms;
    }

    private Definition add(String name, Role role, Parameter... parameters) {
        Definition form = new Definition(name, role, List.of(parameters));
        forms.computeIfAbsent(name, key -> new ArrayList<>()).add(form);
        return form;
    }
}
