package dev.braid.cli.format;

import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.TextBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jline.utils.WCWidth;

/** One value at a time, as a terminal shows it: in lines, with no character that the terminal would obey. */
public final class Display {
    private static final int TAB_WIDTH = 4;

    private record Line(int start, int end, int width) {}

    private final TextBuffer text = new TextBuffer();
    private final List<Line> lines = new ArrayList<>();

    Display() {}

    /** The text with each control character but the line feed spelled out, as in {@code \x1B}. */
    public static String harmless(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\t') {
                shown.append(" ".repeat(TAB_WIDTH));
            } else if (Character.isISOControl(next) && next != '\n') {
                shown.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
            } else {
                shown.append(next);
            }
        }
        return shown.toString();
    }

    /** Makes this show another value. */
    Display of(ColumnVector column, int row) {
        text.truncate(0);
        text.append(column, row);
        lines.clear();
        if (!isPlainAscii()) {
            String shown = harmless(text.toString());
            text.truncate(0);
            for (String line : shown.split("\n", -1)) {
                int start = text.length();
                lines.add(new Line(start, text.append(line).length(), width(line)));
            }
        }
        return this;
    }

    private boolean isPlainAscii() {
        byte[] bytes = text.bytes();
        for (int i = text.length() - 1; i >= 0; i--) {
            if (bytes[i] < ' ' || bytes[i] > '~') {
                return false;
            }
        }
        return true;
    }

    private static int width(String line) {
        return line.codePoints()
                .map(character -> Math.max(0, WCWidth.wcwidth(character)))
                .sum();
    }

    int height() {
        return Math.max(1, lines.size());
    }

    /** The cells that the widest line takes. */
    int width() {
        int widest = 0;
        for (int line = 0; line < height(); line++) {
            widest = Math.max(widest, width(line));
        }
        return widest;
    }

    /** The cells that a line takes; none past the last line. */
    int width(int line) {
        return line >= height()
                ? 0
                : lines.isEmpty() ? text.length() : lines.get(line).width();
    }

    void write(int line, TextBuffer out) {
        if (line < lines.size()) {
            out.append(text.bytes(), lines.get(line).start(), lines.get(line).end());
        } else if (line == 0) {
            out.append(text.bytes(), 0, text.length());
        }
    }

    static void repeat(char ascii, int count, TextBuffer out) {
        for (int i = 0; i < count; i++) {
            out.append(ascii);
        }
    }
}
