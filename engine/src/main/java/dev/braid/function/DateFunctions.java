package dev.braid.function;

import static dev.braid.function.Parameter.EXACT;
import static dev.braid.function.Parameter.INTEGER;
import static dev.braid.function.Parameter.REAL;
import static dev.braid.function.Parameter.TEMPORAL;
import static dev.braid.function.Parameter.TEXT;
import static dev.braid.function.Parameter.ZONE;
import static dev.braid.spi.data.DataType.BIGINT;
import static dev.braid.spi.data.DataType.DATE;
import static dev.braid.spi.data.DataType.INT;
import static dev.braid.spi.data.DataType.SMALLINT;
import static dev.braid.spi.data.DataType.STRING;
import static dev.braid.spi.data.DataType.TINYINT;

import dev.braid.function.Dates.Unit;
import dev.braid.remote.Expression;
import dev.braid.remote.Expression.Literal;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Temporals;
import dev.braid.spi.data.TextBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of dates and times. */
final class DateFunctions {
    private DateFunctions() {}

    static void define(Table table) {
        clock(table);
        TimeFunctions.define(table);
        parts(table);
        Stream.of(Unit.values()).forEach(unit -> intervals(table, unit));
        calendar(table);
        conversions(table);
    }

    private static void clock(Table table) {
        table.scalar("now")
                .optional(INTEGER)
                .alias("current_timestamp", "localtime", "localtimestamp")
                .means((a, environment) -> now(a, environment, environment.zone()));
        table.scalar("utc_timestamp").optional(INTEGER).means((a, environment) -> now(a, environment, ZoneOffset.UTC));
        table.scalar("curdate")
                .alias("current_date")
                .means((a, environment) -> Literal.of(LocalDate.ofInstant(environment.now(), environment.zone())));
        table.scalar("utc_date")
                .means((a, environment) -> Literal.of(LocalDate.ofInstant(environment.now(), ZoneOffset.UTC)));
        table.scalar("curtime")
                .alias("current_time")
                .means((a, environment) -> Literal.of(
                        DateFormats.format(LocalDateTime.ofInstant(environment.now(), environment.zone()), "%T")));
    }

    private static void parts(Table table) {
        part(table, "year", INT, "year({0})", LocalDateTime::getYear);
        part(table, "quarter", TINYINT, "quarter({0})", time -> time.get(IsoFields.QUARTER_OF_YEAR));
        part(table, "month", TINYINT, "month({0})", LocalDateTime::getMonthValue);
        part(table, "day", TINYINT, "day({0})", LocalDateTime::getDayOfMonth).alias("dayofmonth");
        part(table, "hour", TINYINT, "hour({0})", LocalDateTime::getHour);
        part(table, "minute", TINYINT, "minute({0})", LocalDateTime::getMinute);
        part(table, "second", TINYINT, "second({0})", LocalDateTime::getSecond);
        part(table, "microsecond", INT, "microsecond({0}) % 1000000", time -> time.getNano() / 1000);
        part(table, "dayofyear", SMALLINT, "dayofyear({0})", LocalDateTime::getDayOfYear);
        part(
                table,
                "dayofweek",
                TINYINT,
                "dayofweek({0}) + 1",
                time -> time.getDayOfWeek().getValue() % 7 + 1);
        part(
                table,
                "weekday",
                TINYINT,
                "isodow({0}) - 1",
                time -> time.getDayOfWeek().ordinal());
        part(table, "weekofyear", TINYINT, "weekofyear({0})", time -> Dates.week(time, 3));
        part(table, "dayname", STRING, "dayname({0})", time -> DateFormats.name(time.getDayOfWeek()));
        part(table, "monthname", STRING, "monthname({0})", time -> DateFormats.name(time.getMonth()));
        part(
                table,
                "last_day",
                DATE,
                "last_day({0})",
                time -> time.toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
        part(
                table,
                "to_days",
                INT,
                "date_diff('day', DATE '1970-01-01', CAST({0} AS DATE)) + " + Dates.EPOCH_DAY,
                time -> time.toLocalDate().toEpochDay() + Dates.EPOCH_DAY);
        table.scalar("week", TEMPORAL)
                .optional(INTEGER)
                .gives(TINYINT)
                .java(ofFinite(a -> Dates.week(a.time(0), a.integer(1, 0))));
        table.scalar("yearweek", TEMPORAL).optional(INTEGER).gives(INT).java(ofFinite(a -> {
            long mode = a.integer(1, 0) | 2;
            return Dates.yearOfWeek(a.time(0), mode) * 100 + Dates.week(a.time(0), mode);
        }));
    }

    private static void intervals(Table table, Unit unit) {
        Definition add = move(table, unit, "add", 1);
        Definition subtract = move(table, unit, "sub", -1);
        if (unit == Unit.DAY) {
            add.alias("date_add", "adddate");
            subtract.alias("date_sub", "subdate");
        }
        table.scalar(unit.label() + "s_diff", TEMPORAL, TEMPORAL)
                .gives(BIGINT)
                .local(call -> unit.isMonths()
                        ? LocalForm.JAVA
                        : "date_diff('microsecond', CAST({1} AS TIMESTAMP), CAST({0} AS TIMESTAMP)) // "
                                + unit.micros())
                .java(a -> unit.between(a.time(1), a.time(0)));
    }

    private static void calendar(Table table) {
        table.scalar("date", TEMPORAL).alias("to_date").means((a, environment) -> Coercions.cast(a.get(0), DATE));
        table.scalar("timestamp", TEMPORAL)
                .means((a, environment) ->
                        Coercions.cast(a.get(0), Unit.SECOND.added(a.get(0).type())));
        table.scalar("datediff", TEMPORAL, TEMPORAL)
                .gives(INT)
                .local("date_diff('day', CAST({1} AS DATE), CAST({0} AS DATE))")
                .java(a -> Unit.DAY.between(Unit.DAY.truncate(a.time(1)), Unit.DAY.truncate(a.time(0))));
        table.scalar("date_trunc", TEMPORAL, TEXT)
                .arranged(DateFunctions::withUnitLast)
                .local("date_trunc({1}, {0})")
                .java(a -> Unit.named(a.text(1)).orElseThrow().truncate(a.time(0)));
        table.scalar("to_monday", TEMPORAL)
                .means((a, environment) -> Functions.call(
                        "date_trunc", List.of(Coercions.cast(a.get(0), DATE), Literal.of("week")), environment));
        table.scalar("from_days", INTEGER)
                .gives(DATE)
                .java(a -> LocalDate.ofEpochDay(Math.subtractExact(a.integer(0), Dates.EPOCH_DAY)));
        table.scalar("makedate", INTEGER, INTEGER)
                .gives(DATE)
                .java(a -> a.integer(1) < 1
                        ? null
                        : Year.of(Math.toIntExact(a.integer(0))).atDay(1).plusDays(a.integer(1) - 1));
    }

    private static void conversions(Table table) {
        table.scalar("date_format", TEMPORAL, TEXT)
                .arranged(DateFormats::withPercentSigns)
                .gives(STRING)
                .local(DateFormats::local)
                .java(ofFinite(a -> DateFormats.format(a.time(0), a.text(1))));
        table.scalar("str_to_date", TEXT, TEXT)
                .arranged(DateFormats::withPercentSigns)
                .gives(a -> a.get(1) instanceof Literal literal && literal.value() instanceof String format
                        ? DateFormats.parsedType(format)
                        : Coercions.DATETIME_OF_TEXT)
                .java(a -> DateFormats.parse(a.text(0), a.text(1)));
        for (Parameter seconds : List.of(EXACT, REAL)) {
            table.scalar("from_unixtime", seconds, ZONE)
                    .gives(STRING)
                    .local(call -> UnixTimes.localText(call, DateFormats.DEFAULT))
                    .java(a -> UnixTimes.text(a, DateFormats.DEFAULT));
            table.scalar("from_unixtime", seconds, TEXT, ZONE)
                    .arranged(DateFormats::withPercentSigns)
                    .gives(STRING)
                    .local(call -> UnixTimes.localText(call, call.constant(1)))
                    .java(a -> UnixTimes.text(a, a.text(1)));
        }
        table.scalar("unix_timestamp")
                .means((a, environment) -> Literal.of(environment.now().getEpochSecond()));
        table.scalar("unix_timestamp", TEMPORAL, ZONE)
                .gives(a -> UnixTimes.type(a.get(0).type()))
                .local(UnixTimes::localSeconds)
                .java(ofFinite(UnixTimes::seconds));
        table.scalar("unix_timestamp", TEXT, TEXT)
                .means((a, environment) -> Functions.call(
                        "unix_timestamp", List.of(Functions.call("str_to_date", a, environment)), environment));
        table.scalar("convert_tz", TEMPORAL, TEXT, TEXT)
                .gives(a -> Unit.SECOND.added(a.get(0).type()))
                .java(a -> Temporals.isInfinite(a.time(0))
                        ? a.time(0)
                        : LocalDateTime.ofInstant(
                                a.time(0).atZone(Dates.zone(a.text(1))).toInstant(), Dates.zone(a.text(2))));
    }

    private static Definition part(
            Table table, String name, DataType type, String sql, Function<LocalDateTime, Object> part) {
        return table.scalar(name, TEMPORAL).gives(type).local(sql).java(ofFinite(a -> part.apply(a.time(0))));
    }

    private static Function<Arguments, @Nullable Object> ofFinite(Function<Arguments, Object> code) {
        return a -> Temporals.isInfinite(a.time(0)) ? null : code.apply(a);
    }

    private static Definition move(Table table, Unit unit, String verb, int sign) {
        String sql = "{0} %s to_%ss(CAST({1} AS %s))"
                .formatted(sign > 0 ? "+" : "-", unit.label(), unit.isOfCalendar() ? "INTEGER" : "BIGINT");
        return table.scalar(unit.label() + "s_" + verb, TEMPORAL, INTEGER)
                .arranged(DateFunctions::withWholeAmount)
                .gives(a -> unit.added(a.get(0).type()))
                .local(LocalForm.unless(
                        "{1} NOT BETWEEN -" + unit.perMillennium() + " AND " + unit.perMillennium(), sql))
                .java(a -> unit.add(a.time(0), Math.multiplyExact(a.integer(1), sign)));
    }

    /** Refuses a constant such as that of {@code INTERVAL 1.5 SECOND}, whose fraction would be dropped unseen. */
    private static List<Expression> withWholeAmount(List<Expression> arguments) {
        return arguments.get(1) instanceof Literal amount && !amount.type().isInteger()
                ? List.of(arguments.get(0), Literal.of(amount.value(), BIGINT))
                : arguments;
    }

    private static Literal now(List<Expression> arguments, Environment environment, ZoneId zone) {
        int digits = arguments.isEmpty()
                ? 0
                : (Integer) Functions.constant(arguments.get(0), INT, "The number of fraction digits");
        DataType type = DataType.datetime(digits);
        LocalDateTime time = LocalDateTime.ofInstant(environment.now(), zone);
        return new Literal(
                time.minusNanos(time.getNano() % TextBuffer.powerOfTen(DataType.MAX_DATETIME_DIGITS - digits)), type);
    }

    private static List<Expression> withUnitLast(List<Expression> arguments) {
        for (int position : List.of(1, 0)) {
            if (arguments.get(position) instanceof Literal literal && literal.value() instanceof String name) {
                Optional<Unit> unit = Unit.named(name).filter(found -> found.compareTo(Unit.SECOND) <= 0);
                if (unit.isPresent()) {
                    return List.of(
                            arguments.get(1 - position), Literal.of(unit.get().label()));
                }
            }
        }
        throw Functions.invalid(
                "date_trunc needs a constant unit: 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute' or 'second'");
    }
}
