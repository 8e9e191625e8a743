package dev.braid.doris;

import org.junit.jupiter.api.Tag;

@Tag("containers")
class ContainerLoadsIT extends LoadScenarios {
    ContainerLoadsIT() {
        super(new ContainerCluster());
    }
}
