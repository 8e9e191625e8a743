package dev.braid.hana;

import dev.braid.testkit.conformance.PluginConformance;
import dev.braid.testkit.conformance.TypeSample;
import dev.braid.testkit.server.TestDatabase;
import dev.braid.testkit.standin.ReportedType;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The whole kit, in an empty schema of a real server that the user names. */
@Tag("containers")
@EnabledIfSystemProperty(
        named = "braid.test.hana.url",
        matches = ".+",
        disabledReason = "Set braid.test.hana.url, .user, .password and .schema")
class HanaServerIT extends PluginConformance {
    @Override
    protected TestDatabase createDatabase() {
        return TestDatabase.at(setting("url"), setting("user"), setting("password"), setting("schema"));
    }

    @Override
    protected List<TypeSample> samples() {
        return HanaSamples.ALL.stream().map(ReportedType::sample).toList();
    }

    private static String setting(String name) {
        return System.getProperty("braid.test.hana." + name, "");
    }
}
