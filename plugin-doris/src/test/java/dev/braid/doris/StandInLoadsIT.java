package dev.braid.doris;

class StandInLoadsIT extends LoadScenarios {
    StandInLoadsIT() {
        super(new StandInCluster());
    }
}
