package dev.braid.jdbc;

import dev.braid.Result;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.TypeNames;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Finds names by JDBC's search patterns, in order. It asks with SHOW and DESCRIBE, so privileges apply. */
final class SchemaBrowser {
    private static final Set<ErrorCode> HIDDEN =
            EnumSet.of(ErrorCode.ACCESS_DENIED, ErrorCode.DATABASE_NOT_FOUND, ErrorCode.TABLE_NOT_FOUND);
    private static final Pattern PATTERN_PART = Pattern.compile("\\\\?(.)", Pattern.DOTALL);

    record Schema(String catalog, String name) {}

    record Table(String catalog, String schema, String name) {}

    record Field(String name, DataType type, boolean nullable) {}

    private final Session session;

    SchemaBrowser(Session session) {
        this.session = session;
    }

    /** The test for a JDBC search pattern. Null matches every name. */
    static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        String regex = PATTERN_PART
                .matcher(pattern)
                .results()
                .map(part -> switch (part.group()) {
                    case "%" -> ".*";
                    case "_" -> ".";
                    default -> Pattern.quote(part.group(1));
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
    }

    List<String> catalogs() {
        return names("SHOW CATALOGS", name -> true).toList();
    }

    List<String> functions(Predicate<String> names) {
        return names("SHOW FUNCTIONS", names).distinct().toList();
    }

    List<Schema> schemas(@Nullable String catalog, Predicate<String> schemas) {
        return inCatalogs(catalog, each -> schemasOf(each, schemas));
    }

    List<Table> tables(@Nullable String catalog, Predicate<String> schemas, Predicate<String> tables) {
        return inCatalogs(catalog, each -> schemasOf(each, schemas).flatMap(schema -> tablesOf(schema, tables)));
    }

    List<Field> fields(Table table) {
        return visible(() -> rows(
                "DESCRIBE " + sql(table.catalog(), table.schema(), table.name()),
                row -> new Field(text(row, 0), type(text(row, 1)), text(row, 2).equalsIgnoreCase("yes"))));
    }

    List<String> primaryKey(Table table) {
        return visible(() ->
                rows("SHOW KEYS FROM " + sql(table.catalog(), table.schema(), table.name()), row -> text(row, 0)));
    }

    private Stream<Schema> schemasOf(String catalog, Predicate<String> schemas) {
        return names("SHOW DATABASES FROM " + sql(catalog), schemas).map(name -> new Schema(catalog, name));
    }

    private Stream<Table> tablesOf(Schema schema, Predicate<String> tables) {
        return names("SHOW TABLES FROM " + sql(schema.catalog(), schema.name()), tables)
                .map(name -> new Table(schema.catalog(), schema.name(), name));
    }

    /** Searches one catalog, or all if none is named. Then one that is down must not hide the rest from a browser. */
    private <T> List<T> inCatalogs(@Nullable String catalog, Function<String, Stream<T>> search) {
        List<T> found = new ArrayList<>();
        for (String each : catalogs()) {
            try {
                if (catalog == null || catalog.equals(each)) {
                    found.addAll(search.apply(each).toList());
                }
            } catch (BraidException e) {
                if (catalog != null) {
                    throw e;
                }
                LoggerFactory.getLogger(SchemaBrowser.class).warn("Catalog {} is not listed: {}", each, e.getMessage());
            }
        }
        return found;
    }

    private Stream<String> names(String show, Predicate<String> wanted) {
        return visible(() -> rows(show, row -> text(row, 0))).stream()
                .filter(wanted)
                .sorted();
    }

    private static <T> List<T> visible(Supplier<List<T>> listing) {
        try {
            return listing.get();
        } catch (BraidException e) {
            if (HIDDEN.contains(e.code())) {
                return List.of();
            }
            throw e;
        }
    }

    private <T> List<T> rows(String sql, Function<Result, T> row) {
        try (Result result = session.execute(sql)) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(row.apply(result));
            }
            return rows;
        }
    }

    private static DataType type(String shown) {
        if (shown.startsWith("ARRAY<")) {
            return DataType.array(type(shown.substring("ARRAY<".length(), shown.length() - 1)));
        }
        return switch (shown) {
            case "HLL" -> DataType.HLL;
            case "BITMAP" -> DataType.BITMAP;
            case "UNSUPPORTED" -> DataType.UNSUPPORTED;
            // A CAST reads CHAR(n) as VARCHAR(n).
            default ->
                shown.startsWith("CHAR")
                        ? DataType.character(TypeNames.parse(shown).precision())
                        : TypeNames.parse(shown);
        };
    }

    private static String text(Result row, int column) {
        return Objects.requireNonNull(row.getString(column));
    }

    private static String sql(String... parts) {
        return Stream.of(parts).map(Script::quoteName).collect(Collectors.joining("."));
    }
}
