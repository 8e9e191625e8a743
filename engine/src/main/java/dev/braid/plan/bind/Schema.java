package dev.braid.plan.bind;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** The tables of one query, as Calcite sees them: named {@code $0}, {@code $1} and so on, with untyped columns. */
final class Schema extends CalciteCatalogReader {
    Schema(List<List<String>> columnsByTable, RelDataTypeFactory types) {
        super(
                root(columnsByTable),
                new ExactFirst(twins(columnsByTable)),
                List.of(List.of()),
                types,
                CalciteConnectionConfig.DEFAULT);
    }

    private static CalciteSchema root(List<List<String>> columnsByTable) {
        CalciteSchema root = CalciteSchema.createRootSchema(false, false);
        for (int i = 0; i < columnsByTable.size(); i++) {
            List<String> columns = columnsByTable.get(i);
            root.add("$" + i, new AbstractTable() {
                @Override
                public RelDataType getRowType(RelDataTypeFactory types) {
                    RelDataTypeFactory.Builder row = types.builder();
                    columns.forEach(name -> row.add(Shape.escaped(name), Untyped.type(types, SqlTypeName.ANY)));
                    return row.build();
                }
            });
        }
        return root;
    }

    /** The names that differ only in letter case from another of their table. */
    private static Set<String> twins(List<List<String>> columnsByTable) {
        Set<String> twins = new HashSet<>();
        for (List<String> columns : columnsByTable) {
            Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (String name : columns) {
                String other = spellings.put(name, name);
                if (other != null) {
                    twins.add(Shape.escaped(name));
                    twins.add(Shape.escaped(other));
                }
            }
        }
        return twins;
    }

    /** Matches a column in any letter case, unless one matches exactly. */
    private record ExactFirst(Set<String> twins) implements SqlNameMatcher {
        @Override
        public boolean isCaseSensitive() {
            return !twins.isEmpty(); // Else Calcite calls even the exact name of a twin ambiguous.
        }

        @Override
        public boolean matches(String string, String name) {
            return (twins.contains(string) && twins.contains(name))
                    ? string.equals(name)
                    : string.equalsIgnoreCase(name);
        }

        @Override
        public <K extends List<String>, V> @Nullable V get(Map<K, V> map, List<String> prefix, List<String> names) {
            return SqlNameMatchers.withCaseSensitive(false).get(map, prefix, names);
        }

        @Override
        public String bestString() {
            throw new UnsupportedOperationException();
        }

        @Override
        public @Nullable RelDataTypeField field(RelDataType row, String name) {
            RelDataTypeField exact = row.getField(name, true, false);
            if (exact == null && isCaseSensitive() && frequency(row.getFieldNames(), name) > 1) {
                throw new BraidException(
                        ErrorCode.AMBIGUOUS_NAME,
                        "Column '" + Shape.unquoted(name)
                                + "' is ambiguous: several columns have that name in some letter case");
            }
            return exact != null ? exact : row.getField(name, false, false);
        }

        @Override
        public int frequency(Iterable<String> names, String name) {
            int exact = 0;
            int alike = 0;
            for (String other : names) {
                exact += other.equals(name) ? 1 : 0;
                alike += other.equalsIgnoreCase(name) ? 1 : 0;
            }
            return exact > 0 ? exact : alike;
        }

        @Override
        public Set<String> createSet() {
            return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        }
    }
}
