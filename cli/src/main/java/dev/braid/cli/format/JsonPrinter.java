package dev.braid.cli.format;

import dev.braid.Column;
import dev.braid.spi.data.Batch;
import dev.braid.spi.data.ColumnVector;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.TextBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One JSON object on a line for each row, with or without an array around them. */
final class JsonPrinter implements Printer {
    private final Output output;
    private final TextBuffer out;
    private final boolean asArray;
    private final TextBuffer[] keys;
    private boolean empty = true;

    JsonPrinter(Output output, List<Column> columns, boolean asArray) {
        this.output = output;
        this.out = output.text;
        this.asArray = asArray;
        this.keys = new TextBuffer[columns.size()];
        ColumnVector names = uniqueNames(columns.stream().map(Column::name).toList());
        for (int i = 0; i < keys.length; i++) {
            keys[i] = new TextBuffer()
                    .append(i == 0 ? '{' : ',')
                    .appendJson(names, i)
                    .append(':');
        }
    }

    /** A JSON reader keeps only one value of a key, so a name that comes again gets a number. */
    private static ColumnVector uniqueNames(List<String> names) {
        ColumnVector unique = new ColumnVector(DataType.STRING, names.size());
        Set<String> taken = new HashSet<>(names);
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            String key = name;
            if (!seen.add(name)) {
                for (int number = 2; !taken.add(key); number++) {
                    key = name + "_" + number;
                }
            }
            unique.appendString(key);
        }
        return unique;
    }

    @Override
    public void rows(Batch batch) {
        for (int row = 0, count = batch.rowCount(); row < count; row++) {
            if (asArray) {
                out.append(empty ? '[' : ',').append('\n');
            }
            empty = false;
            for (int i = 0; i < keys.length; i++) {
                out.append(keys[i].bytes(), 0, keys[i].length()).appendJson(batch.column(i), row);
            }
            out.append('}');
            if (!asArray) {
                out.append('\n');
            }
            output.endRow();
        }
    }

    @Override
    public void end() {
        if (asArray) {
            out.append(empty ? "[]\n" : "\n]\n");
        }
    }
}
