package dev.braid.catalog;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Leads from the names that users see to a source's own. Where two collide, only those two fail. */
final class NameIndex {
    private final String noun;
    private final Map<String, List<String>> exact = new HashMap<>();
    private final Map<String, List<String>> folded = new HashMap<>();

    NameIndex(String noun, List<String> remoteNames, UnaryOperator<String> toLocal, boolean anyCase) {
        this.noun = noun;
        remoteNames.stream().distinct().forEach(remote -> {
            String local = toLocal.apply(remote);
            exact.computeIfAbsent(local, name -> new ArrayList<>(1)).add(remote);
            if (anyCase) {
                folded.computeIfAbsent(local.toLowerCase(Locale.ROOT), name -> new ArrayList<>(1))
                        .add(remote);
            }
        });
    }

    /** The names that users see, in order, for the remote names that pass a test. */
    List<String> names(Predicate<String> listed) {
        return exact.entrySet().stream()
                .filter(entry -> entry.getValue().stream().anyMatch(listed))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    Optional<String> remote(String local) {
        List<String> matches = exact.containsKey(local) ? exact.get(local) : folded.get(local.toLowerCase(Locale.ROOT));
        if (matches != null && matches.size() > 1) {
            throw ambiguous(noun, local, matches);
        }
        return Optional.ofNullable(matches).map(only -> only.get(0));
    }

    static BraidException ambiguous(String noun, String name, List<String> remoteNames) {
        return new BraidException(
                ErrorCode.AMBIGUOUS_NAME,
                "The " + noun + " name '" + name + "' is ambiguous: the source has '"
                        + String.join("' and '", remoteNames)
                        + "'. Give them different names with the catalog's meta_names_mapping");
    }
}
