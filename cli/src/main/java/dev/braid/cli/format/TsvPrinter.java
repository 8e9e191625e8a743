package dev.braid.cli.format;

import dev.braid.Column;
import dev.braid.spi.data.Escapes;
import java.util.List;
import java.util.Map;

/** Tab-separated values, escaped as in the batch mode of the mysql client. */
final class TsvPrinter extends DelimitedPrinter {
    private static final Escapes ESCAPES = Escapes.of(Map.of('\\', "\\\\", '\t', "\\t", '\n', "\\n", '\0', "\\0"));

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
        out.append(bytes, start, end, ESCAPES);
    }
}
