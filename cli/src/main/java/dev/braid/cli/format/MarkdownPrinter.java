package dev.braid.cli.format;

import dev.braid.Column;
import java.util.List;

/** A table in GitHub's Markdown, in which text stays text. */
final class MarkdownPrinter extends DelimitedPrinter {
    MarkdownPrinter(Output output, List<Column> columns) {
        super(output, columns);
    }

    @Override
    public void begin() {
        if (!output.isFirst()) {
            out.append('\n');
        }
        super.begin();
        if (output.wantsHeader()) {
            columns.forEach(column -> out.append(column.type().isNumber() ? "| ---: " : "| --- "));
            out.append("|\n");
        }
    }

    @Override
    void before(int column) {
        if (column > 0) {
            out.append(' ');
        }
        out.append('|').append(' ');
    }

    @Override
    void endLine() {
        out.append(' ').append('|').append('\n');
    }

    @Override
    void text(byte[] bytes, int start, int end) {
        int copied = start;
        for (int i = start; i < end; i++) {
            String escaped = switch (bytes[i]) {
                case '|', '\\', '*', '`', '[', ']', '<', '&', '~', '$' -> "\\" + (char) bytes[i];
                case '_' -> i > start && i + 1 < end && inWord(bytes[i - 1]) && inWord(bytes[i + 1]) ? null : "\\_";
                case '\n' -> "<br>";
                case '\r' -> i + 1 < end && bytes[i + 1] == '\n' ? "" : "<br>";
                default -> null;
            };
            if (escaped != null) {
                out.append(bytes, copied, i).append(escaped);
                copied = i + 1;
            }
        }
        out.append(bytes, copied, end);
    }

    private static boolean inWord(byte ascii) {
        return ascii > 0 && Character.isLetterOrDigit(ascii);
    }
}
