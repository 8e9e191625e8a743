package dev.braid.execution;

import dev.braid.spi.TypeMapping;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.ErrorCode;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Temporals;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Shifts instants between UTC, in which plugins read and write them, and a zone. Any thread may call it. */
final class Instants {
    private final ZoneId zone;
    private final ZoneRules rules;
    private final boolean utc;

    Instants(ZoneId zone) {
        this.zone = zone;
        this.rules = zone.getRules();
        this.utc = zone.normalized().equals(ZoneOffset.UTC);
    }

    /** Rows as they were read with these mappings, with their instants in the zone. */
    Batch toLocal(Batch rows, List<TypeMapping> mappings) {
        if (utc) {
            return rows;
        }
        ColumnVector[] columns = new ColumnVector[rows.columnCount()];
        for (int i = 0; i < columns.length; i++) {
            ColumnVector read = rows.column(i);
            columns[i] = read;
            if (mappings.get(i).isInstant()) {
                columns[i] = new ColumnVector(read.type(), read.size());
                shift(read, 0, read.size(), this::local, columns[i]);
            }
        }
        return new Batch(columns);
    }

    /** Whether shifting changes nothing. */
    boolean isUtc() {
        return utc;
    }

    /** Appends a row's value as UTC. A time that the zone skips or repeats names no one instant, and is an error. */
    void appendUtc(ColumnVector values, int row, ColumnVector target) {
        shift(values, row, row + 1, this::universal, target);
    }

    private static void shift(ColumnVector values, int from, int to, LongUnaryOperator shift, ColumnVector target) {
        for (int row = from; row < to; row++) {
            if (values.isNull(row)) {
                target.appendNull();
            } else if (values.type().kind() == Kind.ARRAY) {
                shift(values.elements(), values.start(row), values.end(row), shift, target.elements());
                target.endArray();
            } else {
                long micros = values.getLong(row);
                boolean infinite = Math.abs(micros) == Temporals.INFINITE_MICROS;
                target.appendWide(values.getHigh(row), infinite ? micros : shift.applyAsLong(micros));
            }
        }
    }

    private long local(long micros) {
        Instant instant = Instant.ofEpochSecond(Math.floorDiv(micros, Temporals.MICROS_PER_SECOND));
        return moved(micros, rules.getOffset(instant).getTotalSeconds());
    }

    private long universal(long micros) {
        LocalDateTime time = Temporals.datetime(micros, 0);
        List<ZoneOffset> offsets = rules.getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new BraidException(
                    ErrorCode.INVALID_VALUE,
                    time.toString().replace('T', ' ')
                            + (offsets.isEmpty() ? " does not exist in " : " occurs twice in ") + zone
                            + ", where the clocks change then. SET time_zone to 'UTC' or another fixed offset");
        }
        return moved(micros, -offsets.get(0).getTotalSeconds());
    }

    private long moved(long micros, int seconds) {
        long change = seconds * Temporals.MICROS_PER_SECOND;
        if (Math.abs(micros) >= Temporals.INFINITE_MICROS - Math.abs(change)) {
            throw new BraidException(ErrorCode.VALUE_OUT_OF_RANGE, "An instant is too far away to be shown in " + zone);
        }
        return micros + change;
    }
}
