package dev.braid.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Call;
import dev.braid.remote.Expression.Literal;
import dev.braid.remote.Expression.Operation;
import dev.braid.remote.Expression.Symbol;
import dev.braid.remote.Operator;
import dev.braid.spi.data.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What resolution makes of a call, which decides what a source is sent. */
class FunctionsTest {
    private static final Environment ENVIRONMENT =
            new Environment(ZoneId.of("Asia/Tokyo"), Instant.parse("2024-02-29T20:00:00.999Z"), "ann", "shop", "sales");
    private static final Symbol NUMBER = new Symbol("n", DataType.INT);
    private static final Symbol TEXT = new Symbol("s", DataType.varchar(9));
    private static final Symbol DAY = new Symbol("d", DataType.DATE);

    @Test
    void foldsWhatFiltersCompareColumnsWith() {
        assertThat(call("now")).isEqualTo(Literal.of(LocalDateTime.of(2024, 3, 1, 5, 0)));
        assertThat(call("days_sub", call("current_date"), Literal.of(1)))
                .isEqualTo(Literal.of(LocalDate.of(2024, 2, 29)));
        assertThat(call("date_trunc", Literal.of("year"), call("curdate")))
                .isEqualTo(Literal.of(LocalDate.of(2024, 1, 1)));
        assertThat(call("subtract", Literal.of(new BigDecimal("0.06")), Literal.of(new BigDecimal("0.01"))))
                .isEqualTo(Literal.of("0.05", DataType.decimal(3, 2)));
        assertThat(call("concat", call("database"), Literal.of("%"))).isEqualTo(Literal.of("sales%"));
        assertThat(call("negate", Literal.of(128, DataType.SMALLINT))).isEqualTo(Literal.of(-128, DataType.TINYINT));
    }

    @Test
    void keepsAFailureForTheRowsThatNeedItUnderANameThatNoSourceHas() {
        assertThat(Coercions.cast(Literal.of("x"), DataType.INT))
                .isEqualTo(new Call(
                        "fail",
                        List.of(Literal.of("INVALID_VALUE"), Literal.of("'x' is not a valid INT")),
                        DataType.INT));
    }

    @Test
    void givesSourcesFormatsWithPercentSigns() {
        assertThat(call("date_format", DAY, Literal.of("yyyyMMdd")).children())
                .containsExactly(DAY, Literal.of("%Y%m%d"));
    }

    @Test
    void resolvesAliases() {
        assertThat(call("substr", TEXT, NUMBER))
                .isEqualTo(new Call("substring", List.of(TEXT, NUMBER), DataType.STRING));
        assertThat(call("nvl", NUMBER, Literal.of(0)))
                .isEqualTo(new Operation(Operator.COALESCE, List.of(NUMBER, Literal.of(0)), DataType.INT));
    }

    @Test
    void addsTheZoneToWhatDependsOnIt() {
        assertThat(call("from_unixtime", NUMBER).children()).containsExactly(NUMBER, Literal.of("Asia/Tokyo"));
    }

    @Test
    void leavesAColumnBareInAComparison() {
        assertThat(Coercions.comparable(List.of(NUMBER, Literal.of("7"), Literal.of(8e0), Literal.of(null))))
                .containsExactly(NUMBER, Literal.of(7), Literal.of(8), Literal.of(null, DataType.INT));
        assertThat(Coercions.comparable(List.of(NUMBER, Literal.of("7.5"))))
                .containsExactly(NUMBER, Literal.of(new BigDecimal("7.5")));
        assertThat(Coercions.comparable(List.of(Literal.of("2024-02-29 00:00:00"), DAY)))
                .containsExactly(Literal.of(LocalDate.of(2024, 2, 29)), DAY);
        assertThat(Coercions.comparable(List.of(TEXT, Literal.of("longer than nine"))))
                .startsWith(TEXT);
    }

    @Test
    void tellsWhatThePlannerMayAssume() {
        assertThat(Functions.isDeterministic((Call) call("rand"))).isFalse();
        assertThat(Functions.isDeterministic((Call) call("upper", TEXT))).isTrue();
        assertThat(Functions.isStrict((Call) call("concat", TEXT, TEXT))).isTrue();
        assertThat(Functions.isStrict((Call) call("concat_ws", TEXT, TEXT))).isFalse();
        assertThat(Stream.of("add", "cast", "like", "upper").filter(Functions::isOperator))
                .containsExactly("add", "cast", "like");
    }

    @Test
    void hidesTheEnginesOwnFunctions() {
        assertThat(Functions.role("like_pattern")).isEmpty();
        assertThat(Functions.names()).contains("nvl", "sum", "rank").doesNotContain("like_pattern");
    }

    @Test
    void noNameIsInTwoTables() {
        assertThat(Stream.of(Section.values()).flatMap(section -> section.forms().keySet().stream()))
                .doesNotHaveDuplicates();
    }

    private static Expression call(String name, Expression... arguments) {
        return Functions.call(name, List.of(arguments), ENVIRONMENT);
    }
}
