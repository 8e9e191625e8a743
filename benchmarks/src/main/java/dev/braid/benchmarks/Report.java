package dev.braid.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The figures of a run, as Markdown tables and one chart. Each is also shown on stderr as it comes. */
final class Report {
    private static final int BAR_HEIGHT = 22;
    private static final int LABEL_WIDTH = 330;
    private static final double PIXELS_PER_DOUBLING = 60;

    /**
     * Braid against one other way of doing the same work.
     *
     * @param target the least ratio of the other's figure to Braid's that is aimed at; NaN for none
     */
    private record Comparison(String workload, double braid, String other, double theirs, String unit, double target) {
        double ratio() {
            return theirs / braid;
        }

        String row() {
            String verdict = Double.isNaN(target) ? "" : digits(target) + "x" + (ratio() >= target ? "" : ", missed");
            return cells(workload, figure(braid, unit), other, figure(theirs, unit), digits(ratio()) + "x", verdict);
        }
    }

    private final List<Comparison> comparisons = new ArrayList<>();
    private final List<String> details = new ArrayList<>();

    void compare(String workload, double braid, String other, double theirs, double target) {
        compare(workload, braid, other, theirs, "s", target);
    }

    void compare(String workload, double braid, String other, double theirs, String unit, double target) {
        if (Double.isNaN(theirs)) {
            measure(workload, braid, unit, "");
            return;
        }
        Comparison comparison = new Comparison(workload, braid, other, theirs, unit, target);
        comparisons.add(comparison);
        System.err.println(comparison.row());
    }

    /** A figure of Braid's alone. */
    void measure(String workload, double value, String unit, String note) {
        details.add(cells(workload, figure(value, unit), note));
        System.err.println(details.get(details.size() - 1));
    }

    String markdown() {
        List<String> lines = new ArrayList<>(List.of(
                cells("Workload", "Braid", "Against", "Their figure", "Ratio", "Target"), "|---|--:|---|--:|--:|---|"));
        comparisons.forEach(comparison -> lines.add(comparison.row()));
        lines.addAll(List.of("", cells("Workload", "Braid", "Note"), "|---|--:|---|"));
        lines.addAll(details);
        return String.join("\n", lines) + "\n";
    }

    /** Bars for how many times better Braid does than one peer, on a scale of doublings. */
    String chart(String peer) {
        List<Comparison> bars = comparisons.stream()
                .filter(comparison -> comparison.other.equals(peer))
                .toList();
        StringBuilder svg = new StringBuilder(String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' width='860' height='%d' font-family='sans-serif' font-size='13'>%n"
                        + "<rect width='100%%' height='100%%' fill='white'/>%n"
                        + "<text x='10' y='20' font-weight='bold'>Times better than %s (logarithmic)</text>%n",
                (bars.size() + 2) * BAR_HEIGHT,
                peer));
        for (int i = 0; i < bars.size(); i++) {
            int y = (i + 2) * BAR_HEIGHT - 10;
            double width =
                    Math.max(1, PIXELS_PER_DOUBLING * Math.log(bars.get(i).ratio()) / Math.log(2));
            svg.append(String.format(
                    Locale.ROOT,
                    "<text x='10' y='%d'>%s</text><rect x='%d' y='%d' width='%.0f' height='16' fill='#2b6cb0'/>"
                            + "<text x='%.0f' y='%d'>%sx</text>%n",
                    y + 13,
                    bars.get(i).workload,
                    LABEL_WIDTH,
                    y,
                    width,
                    LABEL_WIDTH + width + 6,
                    y + 13,
                    digits(bars.get(i).ratio())));
        }
        return svg.append("</svg>\n").toString();
    }

    static String figure(double value, String unit) {
        if (Double.isNaN(value)) {
            return "none";
        }
        return unit.equals("s") && value < 0.1 ? digits(value * 1000) + " ms" : digits(value) + " " + unit;
    }

    private static String digits(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }

    private static String cells(String... cells) {
        return "| " + String.join(" | ", cells) + " |";
    }
}
