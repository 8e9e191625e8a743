package dev.braid.function;

import dev.braid.spi.Invocation;
import dev.braid.spi.data.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Seconds since 1970, in the zone that is a call's last argument. DuckDB itself computes them only in UTC. */
final class UnixTimes {
    /** The start of the year 10000 in UTC. */
    private static final long END = 253_402_300_800L;

    /** The digits of the seconds up to the last DATETIME. */
    private static final int DIGITS = 13;

    private UnixTimes() {}

    static DataType type(DataType time) {
        return time.precision() == 0 ? DataType.BIGINT : Numbers.decimal(DIGITS, time.precision());
    }

    static BigDecimal seconds(Arguments a) {
        Instant time = a.time(0).atZone(zone(a)).toInstant();
        return BigDecimal.valueOf(time.getNano(), 9)
                .add(BigDecimal.valueOf(time.getEpochSecond()))
                .max(BigDecimal.ZERO);
    }

    static String localSeconds(Invocation call) {
        String micros = "CAST(greatest(epoch_us({0}), 0) AS DECIMAL(19,0))";
        return isUtc(call) ? "CASE WHEN isfinite({0}) THEN " + micros + " * 0.000001 END" : LocalForm.JAVA;
    }

    static @Nullable String text(Arguments a, String format) {
        double rough = ((Number) a.value(0)).doubleValue();
        if (rough >= 0 && rough < END) {
            BigDecimal seconds = a.decimal(0);
            int nanos = seconds.subtract(BigDecimal.valueOf(seconds.longValue()))
                    .movePointRight(9)
                    .intValue();
            return DateFormats.format(
                    LocalDateTime.ofInstant(Instant.ofEpochSecond(seconds.longValue(), nanos), zone(a)), format);
        }
        return null;
    }

    static String localText(Invocation call, @Nullable Object format) {
        String sql = DateFormats.strftime("make_timestamp(CAST({0} AS BIGINT) * 1000000)", format);
        return sql != null && call.type(0).isInteger() && isUtc(call)
                ? "CASE WHEN {0} >= 0 AND {0} < " + END + " THEN " + sql + " END"
                : LocalForm.JAVA;
    }

    private static ZoneId zone(Arguments a) {
        return Dates.zone(a.text(a.count() - 1));
    }

    private static boolean isUtc(Invocation call) {
        return call.constant(call.operands().size() - 1) instanceof String id && (id.equals("UTC") || id.equals("Z"));
    }
}
