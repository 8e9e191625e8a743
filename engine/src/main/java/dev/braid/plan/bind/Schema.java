package dev.braid.plan.bind;

import java.util.List;
import java.util.Map;
import java.util.Set;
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
        super(root(columnsByTable), new ExactFirst(), List.of(List.of()), types, CalciteConnectionConfig.DEFAULT);
    }

    private static CalciteSchema root(List<List<String>> columnsByTable) {
        CalciteSchema root = CalciteSchema.createRootSchema(false, false);
        for (int i = 0; i < columnsByTable.size(); i++) {
            List<String> columns = columnsByTable.get(i);
            root.add("$" + i, new AbstractTable() {
                @Override
                public RelDataType getRowType(RelDataTypeFactory types) {
                    RelDataTypeFactory.Builder row = types.builder();
                    columns.forEach(name -> row.add(Shape.onOneLine(name), Untyped.type(types, SqlTypeName.ANY)));
                    return row.build();
                }
            });
        }
        return root;
    }

    /** Matches a column in any letter case, unless one matches exactly. */
    private static final class ExactFirst implements SqlNameMatcher {
        @Override
        public boolean isCaseSensitive() {
            return false;
        }

        @Override
        public boolean matches(String string, String name) {
            return string.equalsIgnoreCase(name);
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
