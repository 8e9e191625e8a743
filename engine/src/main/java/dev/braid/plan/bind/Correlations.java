package dev.braid.plan.bind;

import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCorrelVariable;

/** The rows of outer queries that subqueries refer to. */
final class Correlations {
    private record Row(List<String> names, List<Symbol> fields) {}

    private final Map<CorrelationId, Row> rows = new HashMap<>();

    void define(CorrelationId id, RelDataType type, List<Symbol> fields) {
        rows.put(id, new Row(type.getFieldNames(), fields));
    }

    Symbol resolve(RexCorrelVariable variable, RelDataTypeField field) {
        Row row = rows.get(variable.id);
        if (row != null && row.names.equals(variable.getType().getFieldNames())) {
            return row.fields.get(field.getIndex());
        }
        // Above an aggregate, Calcite can still describe the row below it. It numbers the names that clash, so a name
        // with no numbered twin is certain.
        Pattern twins = Pattern.compile(Pattern.quote(field.getName().replaceFirst("\\d+$", "")) + "\\d*");
        if (row != null
                && row.names.stream().filter(twins.asMatchPredicate()).toList().equals(List.of(field.getName()))) {
            return row.fields.get(row.names.indexOf(field.getName()));
        }
        throw new BraidException(
                ErrorCode.NOT_SUPPORTED,
                "A subquery in this place cannot use the column " + Shape.unquoted(field.getName())
                        + " of the query around it");
    }
}
