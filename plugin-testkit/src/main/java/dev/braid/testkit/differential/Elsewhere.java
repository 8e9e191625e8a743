package dev.braid.testkit.differential;

import dev.braid.spi.TypeMapping;
import dev.braid.spi.data.DataType;
import dev.braid.spi.data.Kind;
import dev.braid.sql.Quotes;
import dev.braid.testkit.engine.TestEngine;
import dev.braid.testkit.engine.TestHome;
import dev.braid.testkit.server.TestDatabase;
import dev.braid.testkit.source.AwkwardValues;
import dev.braid.testkit.source.SourceUnderTest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.h2.Driver;

/** Copies of a dataset in an H2 database in memory, where the standard dialect serves them. */
final class Elsewhere {
    private final TestEngine engine;
    private final String catalog;

    Elsewhere(SourceUnderTest source) {
        this.engine = source.engine();
        this.catalog = source.newName("elsewhere");
        String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;DB_CLOSE_ON_EXIT=FALSE";
        String jar = TestHome.jarOf(Driver.class).toUri().toString();
        engine.createCatalog(
                catalog,
                TestDatabase.at(url, "sa", "", "PUBLIC"),
                Map.of("driver_url", jar, "driver_class", Driver.class.getName()));
    }

    /** Copies the columns that H2 holds exactly. */
    Dataset copy(Dataset data) {
        List<Dataset.Field> fields =
                data.fields().stream().filter(Elsewhere::fits).toList();
        return new Dataset(copy(data.first(), fields), copy(data.second(), fields), fields);
    }

    private String copy(String table, List<Dataset.Field> fields) {
        String definitions = fields.stream()
                .map(field -> ", \"" + field.name() + "\" " + h2Type(field.type()))
                .collect(Collectors.joining());
        String names = fields.stream().map(field -> ", " + field.name()).collect(Collectors.joining());
        // The id has the type of the first field, which is the source's choice for an INT.
        String idType = h2Type(fields.get(0).type());
        String create = "CREATE TABLE \"" + table + "\" (\"id\" " + idType + definitions + ")";
        String copy = catalog + ".PUBLIC." + table;
        engine.answer("CALL EXECUTE_STMT(" + Quotes.text(catalog) + ", " + Quotes.text(create) + ")")
                .orThrow();
        engine.run("INSERT INTO " + copy + " SELECT id" + names + " FROM " + table);
        return copy;
    }

    private static boolean fits(Dataset.Field field) {
        DataType type = field.type();
        if (type.kind() == Kind.LARGEINT || type.kind() == Kind.ARRAY) {
            return false;
        }
        return field.values().stream()
                .allMatch(value ->
                        AwkwardValues.fits(value, TypeMapping.of(type)) && !value.equals(-0.0) && !value.equals(-0.0f));
    }

    private static String h2Type(DataType type) {
        return type.isText()
                ? "VARCHAR"
                : type.kind() == Kind.FLOAT ? "REAL" : type.toString().replace("DATETIME", "TIMESTAMP");
    }
}
