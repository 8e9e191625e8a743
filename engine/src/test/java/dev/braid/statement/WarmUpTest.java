package dev.braid.statement;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void itsQueryIsPlannedToTheEnd() {
        assertThat(WarmUp.planAQuery().columns()).hasSize(2);
    }
}
