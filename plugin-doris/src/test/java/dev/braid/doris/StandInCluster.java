package dev.braid.doris;

import dev.braid.doris.standin.StandIn;
import dev.braid.testkit.server.TestDatabase;
import java.io.IOException;
import java.util.List;

record StandInCluster(StandIn standIn) implements OnDoris.Cluster {
    StandInCluster() {
        this(new StandIn());
    }

    @Override
    public TestDatabase database() {
        return standIn.database();
    }

    @Override
    public String frontend() {
        return standIn.frontend();
    }

    @Override
    public String deadHost() {
        return standIn.deadHost();
    }

    @Override
    public List<String> rows(String table) {
        return standIn.rows(table);
    }

    @Override
    public void close() throws IOException {
        standIn.close();
    }
}
