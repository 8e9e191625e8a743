package dev.braid.benchmarks;

import dev.braid.Result;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rows of a query as text, to compare among engines that round quotients to different digits. */
public record ResultRows(List<List<String>> rows) {
    private static final BigDecimal DOUBLE_ERROR = new BigDecimal("1e-12");

    public static ResultRows of(Result result) {
        try (result) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 0; i < result.columns().size(); i++) {
                    row.add(String.valueOf(result.get(i) == null ? null : result.getString(i)));
                }
                rows.add(row);
            }
            return new ResultRows(rows);
        }
    }

    public static ResultRows of(ResultSet result) throws SQLException {
        try (result) {
            int columns = result.getMetaData().getColumnCount();
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= columns; i++) {
                    row.add(String.valueOf(result.getString(i)));
                }
                rows.add(row);
            }
            return new ResultRows(rows);
        }
    }

    /** The first row that differs from another answer's, if any. */
    public Optional<String> difference(ResultRows other) {
        if (rows.size() != other.rows.size()) {
            return Optional.of(rows.size() + " rows against " + other.rows.size());
        }
        for (int row = 0; row < rows.size(); row++) {
            List<String> mine = rows.get(row);
            List<String> theirs = other.rows.get(row);
            for (int i = 0; i < mine.size(); i++) {
                if (mine.size() != theirs.size() || !agree(mine.get(i), theirs.get(i))) {
                    return Optional.of("row " + (row + 1) + " is " + mine + " against " + theirs);
                }
            }
        }
        return Optional.empty();
    }

    // Numbers with the same digits must be equal. Otherwise they agree to the last digit of the shorter one.
    private static boolean agree(String first, String second) {
        if (first.equals(second)) {
            return true;
        }
        try {
            BigDecimal left = new BigDecimal(first);
            BigDecimal right = new BigDecimal(second);
            BigDecimal gap = left.subtract(right).abs();
            BigDecimal allowed = BigDecimal.ONE.movePointLeft(Math.max(2, Math.min(left.scale(), right.scale())));
            return left.scale() != right.scale()
                    && gap.compareTo(allowed.max(left.abs().multiply(DOUBLE_ERROR))) < 0;
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
