package dev.braid.catalog;

import dev.braid.spi.Family;
import dev.braid.spi.Pushdown;
import dev.braid.spi.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The catalog property {@code function_rules}: a user's edits to a plugin's whitelist. */
record FunctionRules(List<String> supported, List<String> unsupported, Map<String, String> rewrites) {
    static final FunctionRules NONE = new FunctionRules(List.of(), List.of(), Map.of());

    static FunctionRules parse(String text) {
        Json rules = Json.parse(text).only("pushdown", "rewrite");
        Json pushdown = rules.get("pushdown").only("supported", "unsupported");
        Map<String, String> rewrites = new HashMap<>();
        rules.get("rewrite").fields(Json::text).forEach((from, to) -> rewrites.put(braidName(from), identifier(to)));
        return new FunctionRules(names(pushdown.get("supported")), names(pushdown.get("unsupported")), rewrites);
    }

    Pushdown applyTo(Pushdown plugin) {
        if (equals(NONE)) {
            return plugin;
        }
        Pushdown.Builder edited = plugin.toBuilder();
        for (String name : supported) {
            allow(edited, name, call -> {
                String exact = plugin.render(name, call);
                return exact != null ? exact : asCall(name).render(call);
            });
        }
        rewrites.forEach((from, to) -> allow(edited.without(from::equals), from, asCall(to)));
        return edited.without(unsupported::contains).build();
    }

    private static void allow(Pushdown.Builder whitelist, String name, Template template) {
        whitelist
                .function(name)
                .as(template)
                .function(name, Family.ANY)
                .variadic()
                .as(template);
    }

    private static Template asCall(String function) {
        return Template.of(function + "({distinct}{*})");
    }

    private static List<String> names(Json array) {
        return array.items().stream().map(item -> braidName(item.text())).toList();
    }

    private static String braidName(String name) {
        return identifier(name).toLowerCase(Locale.ROOT);
    }

    private static String identifier(String name) {
        Binding.require(
                name.matches("[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*){0,2}"), "'" + name + "' is not a function's name");
        return name;
    }
}
