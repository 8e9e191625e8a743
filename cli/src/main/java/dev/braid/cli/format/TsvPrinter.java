package dev.braid.cli.format;

import dev.braid.Column;
import java.util.List;

/** Tab-separated values, escaped as in the batch mode of the mysql client. */
final class TsvPrinter extends DelimitedPrinter {
    TsvPrinter(Output output, List<Column> columns) {
        super(output, columns);
    }

    @Override
    void before(int column) {
        if (column > 0) {
            out.append('\t');
        }
    }

    @Override
    void endLine() {
        out.append('\n');
    }

    @Override
    void text(byte[] bytes, int start, int end) {
        int copied = start;
        for (int i = start; i < end; i++) {
            byte next = bytes[i];
            if (next == '\\' || (next <= '\n' && (next == '\t' || next == '\n' || next == 0))) {
                char letter = next == '\t' ? 't' : next == '\n' ? 'n' : next == 0 ? '0' : '\\';
                out.append(bytes, copied, i).append('\\').append(letter);
                copied = i + 1;
            }
        }
        out.append(bytes, copied, end);
    }
}
