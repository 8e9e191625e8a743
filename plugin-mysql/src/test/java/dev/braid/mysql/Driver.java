package dev.braid.mysql;

import dev.braid.testkit.engine.TestHome;
import java.util.HashMap;
import java.util.Map;

/** The versions of Connector/J that the tests run on. */
enum Driver {
    CURRENT(""),
    V8_0_25("8.0.25"),
    V5_1_49("5.1.49");

    private final String version;

    Driver(String version) {
        this.version = version;
    }

    /** The catalog properties that choose this driver, beside some others. */
    Map<String, String> with(Map<String, String> others) {
        Map<String, String> properties = new HashMap<>(others);
        if (this != CURRENT) {
            String jar = "plugin-mysql/target/old_drivers/mysql-connector-java-" + version + ".jar";
            properties.put(
                    "driver_url", TestHome.checkout().resolve(jar).toUri().toString());
        }
        return properties;
    }
}
