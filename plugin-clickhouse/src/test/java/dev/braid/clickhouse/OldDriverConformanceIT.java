package dev.braid.clickhouse;

import java.util.Map;
import org.junit.jupiter.api.Tag;

@Tag("long")
class OldDriverConformanceIT extends ClickHouseConformanceIT {
    @Override
    protected Map<String, String> catalogProperties() {
        return OnClickHouse.OLD_DRIVER;
    }
}
