package dev.braid.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.function.Definition.Trait;
import dev.braid.function.Functions.Role;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Symbol;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalDialectTest {
    private final LocalDatabase duckdb = new LocalDatabase();

    LocalDialectTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        duckdb.close();
    }

    @Test
    void everyLiteralReachesDuckDbWithItsValueAndItsType() {
        for (DataType type :
                Samples.TYPES.stream().filter(type -> type.kind() != Kind.ARRAY).toList()) {
            List<@Nullable Object> values = Samples.of(type);
            String list = LocalDialect.SYNTAX.literal(DataType.array(type), values);
            String exact = type.equals(DataType.FLOAT) ? "CAST(v AS DOUBLE)" : "v";

            assertThat(duckdb.query("SELECT CAST(" + exact + " AS VARCHAR) FROM unnest(" + list + ") t(v)"))
                    .map(text -> text == null ? null : LocalSyntax.read(text, type))
                    .isEqualTo(values);
            assertThat(duckdb.query("SELECT typeof(" + LocalDialect.SYNTAX.literal(type, values.get(1)) + ")"))
                    .containsExactly(LocalDialect.SYNTAX.castType(type));
        }
    }

    @Test
    void aStrictFunctionGivesNullForANullInEachPosition() {
        List<Expression> calls = new ArrayList<>();
        Section.all()
                .filter(form -> form.role() == Role.SCALAR
                        && form.isComputed()
                        && !form.hasJava()
                        && !form.has(Trait.TAKES_NULLS))
                .forEach(form -> {
                    List<Expression> values = form.signature().parameters().stream()
                            .map(LocalDialectTest::example)
                            .toList();
                    Call call = (Call) form.call(values);
                    for (int i = 0; i < values.size(); i++) {
                        List<Expression> arguments = new ArrayList<>(call.children());
                        DataType type = arguments.get(i).type();
                        arguments.set(i, new Symbol(LocalForm.cast("unknown", type), type));
                        if (!(form.name().equals("regexp_extract") && i == 2)) {
                            calls.add(new Call(call.name(), arguments, call.type()));
                        }
                    }
                });

        assertThat(calls)
                .isNotEmpty()
                .filteredOn(call -> duckdb.query("SELECT " + LocalDatabase.sql(call)
                                        + " FROM (VALUES (NULL::VARCHAR), (NULL)) t(unknown)")
                                .get(0)
                        != null)
                .isEmpty();
    }

    @Test
    void nestedCallsWriteEachOperandOnce() {
        Expression nested = new Symbol("the_column", DataType.decimal(38, 2));
        for (int depth = 0; depth < 5; depth++) {
            List<Expression> operands = List.of(nested, Literal.of(2));
            nested = Section.resolved("divide", Definition.types(operands)).call(operands);
        }
        String sql = LocalDatabase.sql(nested);

        assertThat(sql).containsOnlyOnce("the_column");
        assertThat(duckdb.query("SELECT " + sql + " FROM (VALUES (CAST(1 AS DECIMAL(38,2)))) t(the_column)"))
                .containsExactly("0.0312500000000000000000");
    }

    private static Expression example(Parameter parameter) {
        return switch (parameter) {
            case ARRAY, ARRAY_OF_T -> Literal.of(List.of(1));
            default -> Literal.of(1);
        };
    }
}
