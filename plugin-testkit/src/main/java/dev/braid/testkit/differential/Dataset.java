package dev.braid.testkit.differential;

import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.spi.data.Values;
import dev.braid.testkit.engine.Answer;
import dev.braid.testkit.engine.Answer.Cell;
import dev.braid.testkit.source.ColumnType;
import dev.braid.testkit.source.SourceUnderTest;
import dev.braid.testkit.source.Stock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two tables with the same columns, filled with awkward values. Queries call them a and b. Beside a unique id, column c0
 * has a few small integers, for groups and for arguments that are sizes.
 *
 * @param fields all columns but the id
 */
record Dataset(String first, String second, List<Field> fields) {
    /** The rows before this id hold only everyday values. */
    static final int ORDINARY_ROWS = 12;

    static final Term ID = Term.of(DataType.INT, "a.id");

    private static final List<Object> SMALL_INTEGERS = List.of(-1, 0, 1, 2, 3);
    private static final int NULL_PERCENT = 15;

    /** A column, and the values that it holds in either table. */
    record Field(String name, Stock stock, List<Object> values) {
        DataType type() {
            return stock.type();
        }

        Term of(String table) {
            return Term.of(type(), table + "." + name);
        }
    }

    /** Creates the tables. A type that no query can compute with is left out. */
    static Dataset create(SourceUnderTest source, List<ColumnType> types, int rows, Dice dice) {
        Stock integers = source.stock(source.columnType(DataType.INT));
        List<Object> small = SMALL_INTEGERS.stream()
                .map(value -> Values.convert(value, integers.type()))
                .toList();
        List<Stock> stocks = new ArrayList<>();
        stocks.add(new Stock(integers.column(), integers.type(), integers.nullable(), small, small, List.of()));
        types.stream().map(source::stock).filter(Dataset::isUsable).forEach(stocks::add);
        String first = fill(source, stocks, rows, dice);
        String second = fill(source, stocks, rows / 2, dice);
        Answer all = source.engine()
                .withoutPushdown(() -> source.engine()
                        .answer("SELECT * FROM " + first + " UNION ALL SELECT * FROM " + second + " ORDER BY 1"))
                .orThrow();
        List<Field> fields = new ArrayList<>();
        for (Stock stock : stocks) {
            int at = fields.size() + 1;
            List<Object> values = all.rows().stream()
                    .map(row -> row.get(at))
                    .sorted(Comparator.comparing(Cell::text))
                    .flatMap(cell -> Stream.ofNullable(cell.value()))
                    .distinct()
                    .toList();
            fields.add(new Field("c" + fields.size(), stock, values));
        }
        return new Dataset(first, second, fields);
    }

    private static boolean isUsable(Stock stock) {
        boolean computable = !Set.of(Kind.UNSUPPORTED, Kind.HLL, Kind.BITMAP)
                .contains(stock.type().kind());
        return computable && (stock.nullable() || !stock.kept().isEmpty());
    }

    private static String fill(SourceUnderTest source, List<Stock> stocks, int count, Dice dice) {
        String table = source.createTable(stocks.stream().map(Stock::column).toList());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            List<@Nullable Object> row = new ArrayList<>();
            row.add(id);
            for (Stock stock : stocks) {
                List<Object> values =
                        id < ORDINARY_ROWS && !stock.ordinary().isEmpty() ? stock.ordinary() : stock.kept();
                row.add(values.isEmpty() || (stock.nullable() && dice.chance(NULL_PERCENT)) ? null : dice.pick(values));
            }
            rows.add(row);
        }
        source.write(table, rows);
        addLiterals(source, table, stocks, count);
        return table;
    }

    /** Adds rows with every sample literal, which brings in what Braid cannot write, such as a zero date. */
    private static void addLiterals(SourceUnderTest source, String table, List<Stock> stocks, int firstId) {
        List<String> names = new ArrayList<>(List.of("id"));
        List<List<String>> literals = new ArrayList<>();
        for (int at = 0; at < stocks.size(); at++) {
            if (!stocks.get(at).column().literals().isEmpty()) {
                names.add("c" + at);
                literals.add(stocks.get(at).column().literals());
            }
        }
        int count = literals.stream().mapToInt(List::size).max().orElse(0);
        source.insertNatively(
                table,
                names,
                IntStream.range(0, count)
                        .mapToObj(row -> Stream.concat(
                                        Stream.of(Integer.toString(firstId + row)),
                                        literals.stream().map(column -> column.get(row % column.size())))
                                .toList())
                        .toList());
    }

    Term smallInteger(String table) {
        return fields.get(0).of(table);
    }

    /** The columns that some SQL names. */
    List<Field> fieldsIn(String sql) {
        return fields.stream()
                .filter(field -> Pattern.compile("\\b[ab]\\." + field.name() + "\\b")
                        .matcher(sql)
                        .find())
                .toList();
    }
}
