package dev.braid.mysql;

import java.util.Map;
import org.junit.jupiter.api.Tag;

/** Connector/J 5.1 has neither fast lane, so this runs the standard reader and the INSERTs. */
@Tag("long")
class OldDriverConformanceIT extends MySqlConformanceIT {
    @Override
    protected Map<String, String> catalogProperties() {
        return Driver.V5_1_49.with(Map.of());
    }
}
