package dev.braid.spi;

import dev.braid.spi.data.DataType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The whitelist of what a source computes exactly as Braid does. All else runs in the engine.
 *
 * <p>The engine itself writes AND, OR, NOT, IS NULL, CASE and COALESCE, and writes comparisons, IN, GROUP BY, ORDER BY
 * and joins from the {@linkplain Builder#compare keys} and each column's {@link Comparison}. An entry named {@code
 * coalesce} changes how that is spelled.
 */
public final class Pushdown {
    /** A clause that the source runs as the SQL standard says. */
    public enum Feature {
        /** CASE and COALESCE. */
        CONDITIONALS,
        /** GROUP BY, and the whitelisted aggregates. */
        AGGREGATION,
        ORDER_BY,
        /** Inner and left joins. */
        JOIN,
        FULL_JOIN,
        /** Correlated EXISTS and NOT EXISTS. */
        EXISTS,
        UNION_ALL,
        UPDATE,
        DELETE
    }

    /**
     * A whitelisted function or aggregate, under Braid's name for it.
     *
     * @param variadic whether the last parameter may repeat
     */
    public record Entry(String name, List<Family> parameters, boolean variadic, Family result, Template template) {
        public boolean accepts(Invocation call) {
            int count = call.operands().size();
            if (variadic ? count < parameters.size() : count != parameters.size()) {
                return false;
            }
            for (int i = 0; i < count; i++) {
                if (!parameters.get(Math.min(i, parameters.size() - 1)).has(call.type(i))) {
                    return false;
                }
            }
            return result.has(call.type());
        }
    }

    /** How values of a family are compared: see {@link Builder#compare(Family, String, String)}. */
    public record Keys(
            Family family, String equality, @Nullable String order) {}

    private final Map<String, List<Entry>> entries = new LinkedHashMap<>();
    private final List<Keys> keys;
    private final Set<Feature> features;
    private final boolean joinsByLookup;
    private final @Nullable String forcing;

    private Pushdown(Builder builder) {
        builder.entries.forEach(entry ->
                entries.computeIfAbsent(entry.name(), name -> new ArrayList<>()).add(0, entry));
        this.keys = List.copyOf(builder.keys);
        this.features = EnumSet.copyOf(builder.features);
        this.joinsByLookup = builder.joinsByLookup;
        this.forcing = builder.forcing;
    }

    /** An empty whitelist. */
    public static Builder builder() {
        return new Builder();
    }

    /** What is exact everywhere: comparing, sorting and grouping exact numbers, their MIN and MAX, and COUNT. */
    public static Builder standard() {
        return builder()
                .features(Feature.AGGREGATION, Feature.ORDER_BY, Feature.UPDATE, Feature.DELETE)
                .order(Family.EXACT_NUMBER)
                .function("count")
                .as("COUNT(*)")
                .function("count", Family.ANY)
                .as("COUNT({distinct}{0})");
    }

    /** A builder that starts from this whitelist. */
    public Builder toBuilder() {
        Builder builder = new Builder();
        entries().forEach(entry -> builder.entries.add(0, entry));
        builder.keys.addAll(keys);
        builder.features.addAll(features);
        builder.joinsByLookup = joinsByLookup;
        builder.forcing = forcing;
        return builder;
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** See {@link Builder#joinsByLookup}. */
    public boolean joinsByLookup() {
        return joinsByLookup;
    }

    /** The pattern given to {@link Builder#stopsAtNull}, or null if the source computes every operand of a call. */
    public @Nullable String forcing() {
        return forcing;
    }

    /** All entries; those of one name in the order in which they are tried. */
    public List<Entry> entries() {
        return entries.values().stream().flatMap(List::stream).toList();
    }

    /** A call's SQL from the latest entry that takes it, or null if none does. */
    public @Nullable String render(String name, Invocation call) {
        for (Entry entry : entries.getOrDefault(name, List.of())) {
            String sql = entry.accepts(call) ? entry.template().render(call) : null;
            if (sql != null) {
                return sql;
            }
        }
        return null;
    }

    /** The latest keys for a type, or null if the source cannot compare it. */
    public @Nullable Keys keys(DataType type) {
        for (int i = keys.size() - 1; i >= 0; i--) {
            if (keys.get(i).family().has(type)) {
                return keys.get(i);
            }
        }
        return null;
    }

    /** Collects a whitelist. A later entry is tried before an earlier one. */
    public static final class Builder {
        /** A position and a count of this size add up without overflow in 32 bits. */
        private static final int MAX_POSITION = 1_000_000_000;

        private final List<Entry> entries = new ArrayList<>();
        private final List<Keys> keys = new ArrayList<>();
        private final Set<Feature> features = EnumSet.noneOf(Feature.class);

        private boolean joinsByLookup;
        private @Nullable String forcing;

        private Builder() {}

        /** Says that the source joins by looking up one row at a time. The engine then does its large joins itself. */
        public Builder joinsByLookup() {
            joinsByLookup = true;
            return this;
        }

        /**
         * Says that the source leaves the other operands of a call uncomputed once one is NULL, and so would miss their
         * overflow.
         *
         * @param forcing a condition that is always true, and makes the source compute {@code {0}}
         */
        public Builder stopsAtNull(String forcing) {
            this.forcing = forcing;
            return this;
        }

        public Builder features(Feature... added) {
            features.addAll(List.of(added));
            return this;
        }

        public Builder without(Feature... removed) {
            List.of(removed).forEach(features::remove);
            return this;
        }

        /** Removes the entries whose names pass a test. */
        public Builder without(Predicate<String> names) {
            entries.removeIf(entry -> names.test(entry.name()));
            return this;
        }

        /** Says that the source's own equality and order are Braid's for any expression of these families. */
        public Builder compare(Family... families) {
            List.of(families).forEach(family -> compare(family, "{0}", "{0}"));
            return this;
        }

        /**
         * Gives the keys through which the source compares a family as Braid does, such as {@code {0} COLLATE "C"}.
         *
         * @param equality a pattern whose results are equal just when the values are
         * @param order a pattern whose results sort as the values do, or null if there is none
         */
        public Builder compare(Family family, String equality, @Nullable String order) {
            keys.add(new Keys(family, equality, order));
            return this;
        }

        /**
         * Adds widening casts, {@code + - *} and SUM of exact numbers, for a source whose DECIMAL has so many digits. They
         * need {@link Syntax#castType}.
         */
        public Builder standardArithmetic(int maxDigits) {
            StandardArithmetic.addTo(this, maxDigits);
            return this;
        }

        /** Says that the source compares these families as Braid does, and adds their MIN and MAX. */
        public Builder order(Family... families) {
            for (Family family : families) {
                compare(family)
                        .function("min", family)
                        .as("MIN({0})")
                        .function("max", family)
                        .as("MAX({0})");
            }
            return this;
        }

        /**
         * Whitelists {@code substring} and {@code left} where their positions are constants that count from the start,
         * which is all that sources agree on.
         *
         * @param function the source's {@code f(text, position [, count])}, which counts code points from 1
         */
        public Builder slices(String function) {
            Predicate<Invocation> forward = call -> call.isConstantIn(1, 1, MAX_POSITION);
            function("substring", Family.TEXT, Family.INTEGER).when(forward).as(function + "({*})");
            function("substring", Family.TEXT, Family.INTEGER, Family.INTEGER)
                    .when(forward.and(call -> call.isConstantIn(2, 0, MAX_POSITION)))
                    .as(function + "({*})");
            return function("left", Family.TEXT, Family.INTEGER).when(forward).as(function + "({0}, 1, {1})");
        }

        /** Starts an entry for a function or an aggregate. */
        public Signature function(String name, Family... parameters) {
            return new Signature(name, List.of(parameters));
        }

        public Pushdown build() {
            return new Pushdown(this);
        }

        /** An entry that still needs its SQL. */
        public final class Signature {
            private final String name;
            private final List<Family> parameters;
            private boolean variadic;
            private Family result = Family.ANY;
            private Predicate<Invocation> condition = call -> true;

            private Signature(String name, List<Family> parameters) {
                this.name = name;
                this.parameters = parameters;
            }

            /** Lets the last parameter repeat. */
            public Signature variadic() {
                variadic = true;
                return this;
            }

            /** Takes only calls with such a result, which is how casts differ. */
            public Signature returning(Family family) {
                result = family;
                return this;
            }

            /** Takes only the calls that pass a test, such as {@link Invocation#isWidening}. */
            public Signature when(Predicate<Invocation> test) {
                condition = condition.and(test);
                return this;
            }

            /** Ends the entry with a {@linkplain Invocation#fill pattern}. */
            public Builder as(String pattern) {
                return as(Template.of(pattern));
            }

            public Builder as(Template template) {
                Predicate<Invocation> test = condition;
                Template guarded = call -> test.test(call) ? template.render(call) : null;
                entries.add(new Entry(name, parameters, variadic, result, guarded));
                return Builder.this;
            }
        }
    }
}
