package dev.braid.cli.format;

import dev.braid.Column;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.TextBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Each row as a block, with one line for each value. */
final class VerticalPrinter implements Printer {
    private static final String STARS = "*".repeat(27);

    private final Output output;
    private final TextBuffer out;
    private final List<Display> labels;
    private final int labelWidth;
    private final Display value = new Display();
    private long count;

    VerticalPrinter(Output output, List<Column> columns) {
        Batch names = DelimitedPrinter.names(columns);
        this.output = output;
        this.out = output.text;
        this.labels = IntStream.range(0, columns.size())
                .mapToObj(i -> new Display().of(names.column(i), 0))
                .toList();
        this.labelWidth =
                labels.stream().mapToInt(label -> label.width(0)).max().orElse(0);
    }

    @Override
    public void rows(Batch batch) {
        for (int row = 0; row < batch.rowCount(); row++) {
            count++;
            out.append(STARS + " " + count + ". row " + STARS + "\n");
            for (int i = 0; i < labels.size(); i++) {
                if (output.wantsHeader()) {
                    Display.repeat(' ', labelWidth - labels.get(i).width(0), out);
                    labels.get(i).write(0, out);
                    out.append(": ");
                }
                value.of(batch.column(i), row);
                for (int line = 0; line < value.height(); line++) {
                    value.write(line, out);
                    out.append('\n');
                }
            }
            output.endRow();
        }
    }
}
