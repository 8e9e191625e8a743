package dev.braid.postgresql;

import java.util.Map;
import org.junit.jupiter.api.Tag;

@Tag("long")
class OldDriverConformanceIT extends PostgresqlConformanceIT {
    @Override
    protected Map<String, String> catalogProperties() {
        return OnPostgresql.OLD_DRIVER;
    }
}
