package dev.braid.catalog;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The catalog property {@code meta_names_mapping}.
 *
 * @param names the name that users see, by the source's names of a database and, below it, of a table and a column
 */
record NameMapping(Map<List<String>, String> names) {
    static final NameMapping NONE = new NameMapping(Map.of());

    private static final List<String> LEVELS = List.of("databases", "tables", "columns");
    private static final List<String> PATH = List.of("remoteDatabase", "remoteTable", "remoteColumn");

    static NameMapping parse(String text) {
        Json document = Json.parse(text).only(LEVELS.toArray(String[]::new));
        Map<List<String>, String> names = new HashMap<>();
        Map<List<String>, String> taken = new HashMap<>();
        for (int depth = 0; depth < LEVELS.size(); depth++) {
            List<String> fields = PATH.subList(0, depth + 1);
            for (Json entry : document.get(LEVELS.get(depth)).items()) {
                entry.only(append(fields, "mapping").toArray(String[]::new));
                List<String> path =
                        fields.stream().map(field -> entry.get(field).text()).toList();
                String name = entry.get("mapping").text();
                Binding.require(!name.isEmpty(), "a mapping is empty");
                Binding.require(names.put(path, name) == null, String.join(".", path) + " is mapped twice");
                String rival = taken.put(append(path.subList(0, depth), name), path.get(depth));
                Binding.require(rival == null, rival + " and " + path.get(depth) + " are both mapped to " + name);
            }
        }
        return new NameMapping(names);
    }

    private static List<String> append(List<String> names, String last) {
        return Stream.concat(names.stream(), Stream.of(last)).toList();
    }
}
